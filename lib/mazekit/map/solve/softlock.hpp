#pragma once

#include <functional>
#include <optional>

#include "mazekit/map/solve/puzzle.hpp"
#include "mazekit/map/solve/regions.hpp"

namespace mazekit::map {

/// For a game that can be won, with no crate to push, from `start`. It gives the first that is not meant.
std::optional<Softlock> find_softlock(const Puzzle& puzzle, Node start, Budget& budget,
                                      const std::function<bool(const Softlock&)>& is_meant);

/// Regions that a player might end up shut into, without all that it takes to win.
struct Trap {
    std::vector<bool> holds;     ///< by region
    std::vector<Id> goals_held;  ///< by Regions::goals, in how many of its regions each one is, links out aside
    std::vector<Id> locked;      ///< the regions around it, whose doors stay shut
    Id exits_held = 0;
};

/// Calls `visit` with every trap that a game can end in, until it gives true. Whether one can get there with so few
/// keys is not asked, so some may be harmless. But if there is none, there is no softlock. This counts keys and tries
/// no orders of moves, which makes it far quicker than a search. `regions` were made from `play`.
void each_trap(const Regions& regions, const Play& play, Budget& budget, const std::function<bool(const Trap&)>& visit);

}  // namespace mazekit::map
