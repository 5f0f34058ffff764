#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "mazekit/why/recorded.hpp"

namespace mazekit::why {

struct TestRequest {
    std::string path;                   ///< where it will be written
    std::optional<std::uint64_t> tick;  ///< by default, the last transition
    std::string expect;                 ///< what should have been so after that tick, as an `always`; may be empty
    bt::PluginPolicy plugins;
};

struct MadeTest {
    std::string file;
    std::string words;  ///< which moment it reaches, and whether it fails; safe for a terminal
};

/// A test that reaches a moment of the recording, and has been run. It fails there if something is expected, and
/// otherwise passes. Throws UsageError if there is no such moment or no way to it, and InputError for a bad `expect`.
MadeTest make_test(const Recorded& recorded, const TestRequest& request);

}  // namespace mazekit::why
