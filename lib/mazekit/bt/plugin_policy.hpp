#pragma once

#include <cstdint>

namespace mazekit::bt {

/// A plugin is code from the files being read, and ignoring it may misread every tree, so the user must choose.
struct PluginPolicy {
    enum class Choice : std::uint8_t { undecided, run, ignore };

    Choice choice = Choice::undecided;
    double limit_seconds = 10;  ///< for each call
};

}  // namespace mazekit::bt
