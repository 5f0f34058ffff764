#pragma once

#include <string>
#include <vector>

#include "mazekit/bt/plugin_policy.hpp"
#include "mazekit/core/findings.hpp"
#include "mazekit/fsm/machine.hpp"
#include "mazekit/runtime/recording.hpp"

namespace mazekit::rules {
inline constexpr Rule recording_damaged{"recording-damaged", Severity::error, "A recording is damaged, or is not one."};
}

/// What a brain did in a real game, from a recording of it and its source files.
namespace mazekit::why {

/// A recording with the sources that it is of.
struct Recorded {
    std::string path;
    runtime::Recording recording;
    fsm::MachinePtr machine;
    bt::Properties settings;     ///< what `compile --set` gave the brain
    bool is_same_brain = false;  ///< the sources compile to the very brain that was recorded
};

/// Where to find a recording's sources.
struct Sources {
    std::string path;                      ///< a machine, a tree, or a folder to look in; empty for the working one
    std::vector<std::string> assignments;  ///< each NAME=VALUE
    bt::PluginPolicy plugins;
};

/// In a folder it takes the source that compiles to the recorded brain, or else the one that is most like it. Throws
/// InputError for a damaged recording or a source with errors, and UsageError if no one source fits.
Recorded read_recorded(const std::string& path, const Sources& sources);

}  // namespace mazekit::why
