#pragma once

#include <string>

#include "mazekit/sim/thoughts.hpp"
#include "mazekit/sim/trace_diff.hpp"

/// What `mazekit-replay why` and `diff` say.
namespace mazekit::report {

std::string reasons_text(const sim::Reasons& reasons, sim::Tick tick);
Json reasons_json(const sim::Reasons& reasons, sim::Tick tick);

/// With both boards side by side, if the game has any. The playbacks stand at the parting.
std::string parting_text(const sim::Parting& parting, const sim::Playback& a, const sim::Playback& b, bool colour);
std::string parting_text(const sim::TraceParting& parting);

/// For no parting, {"same": true}.
Json parting_json(const sim::Parting* parting);

}  // namespace mazekit::report
