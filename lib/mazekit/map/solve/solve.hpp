#pragma once

#include "mazekit/map/solve/budget.hpp"
#include "mazekit/map/solve/verdict.hpp"

namespace mazekit::map {

/// What the caller wants to know, besides whether a game can be won.
struct Question {
    bool wants_moves = false;
    bool wants_softlock = true;
    Effort effort;
};

/// Whether a flood can be wrong about a world: it has keys that are spent, ways with no way back, or crates.
bool needs_search(const World& world);

/// For a world with a player. It must be won from each of its starts. The verdict is the same on any machine.
Verdict solve(const World& world, const Question& question);

}  // namespace mazekit::map
