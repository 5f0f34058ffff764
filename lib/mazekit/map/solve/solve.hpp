#pragma once

#include "mazekit/map/moves/budget.hpp"
#include "mazekit/map/solve/verdict.hpp"

namespace mazekit::map {

class Reach;

/// What the caller wants to know, besides whether a game can be won.
struct Question {
    bool wants_steps = false;
    bool wants_softlock = true;
    Effort effort;
    /// Asked of each softlock that is found. After one that is meant, the search goes on. It may be null.
    std::function<bool(const Verdict&)> is_meant;

    // These are for check_world() alone.
    /// Whether the thing at a spot could be reached in an earlier version. With this, a bad link that is excused stops
    /// no check, and what has been cut off since is out of reach, though that link might have led there.
    std::function<bool(const Spot&)> was_in_reach;
    /// It is given the play area, if that is found. It may be null.
    std::function<void(const Reach&)> take_reach;
};

/// For a world with a player. It must be won from each of its starts. The verdict is the same on any machine.
Verdict solve(const MoveGraph& graph, const Question& question);

/// Searches from each start for a way to a thing of a symbol with `after`, which touches nothing of the earlier symbol.
/// Only the verdict's `problem` and `start` say anything.
Verdict find_sequence_break(const MoveGraph& graph, const Symbol& later, const Effort& effort);

}  // namespace mazekit::map
