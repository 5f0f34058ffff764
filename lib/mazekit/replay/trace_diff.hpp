#pragma once

#include <functional>
#include <optional>

#include "mazekit/replay/playback.hpp"

namespace mazekit::replay {

/// Gives the next row of a trace, or nothing at its end.
using TraceSource = std::function<std::optional<Json>()>;

struct TraceParting {
    Parting parting;
    Json row_a;  ///< null past the end
    Json row_b;
};

/// For any game's traces: the first row, and the first value in it, that differ. A row's tick is its "tick", or else
/// its number. The actor is the way to the value that holds the field, or the row's own "actor".
std::optional<TraceParting> find_parting(const TraceSource& a, const TraceSource& b);

}  // namespace mazekit::replay
