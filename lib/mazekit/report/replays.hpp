#pragma once

#include <string>

#include "mazekit/replay/thoughts.hpp"
#include "mazekit/replay/trace_diff.hpp"

/// What `mazekit-replay why` and `diff` say.
namespace mazekit::report {

std::string reasons_text(const replay::Reasons& reasons, sim::Tick tick);
Json reasons_json(const replay::Reasons& reasons, sim::Tick tick);

/// With both boards side by side, if the game has any. The playbacks stand at the parting.
std::string parting_text(const replay::Parting& parting, const replay::Playback& a, const replay::Playback& b,
                         bool colour);
std::string parting_text(const replay::TraceParting& parting);

/// For no parting, {"same": true}.
Json parting_json(const replay::Parting* parting);

}  // namespace mazekit::report
