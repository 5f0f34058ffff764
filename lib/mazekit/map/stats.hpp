#pragma once

#include <cstddef>
#include <optional>

#include "mazekit/map/level.hpp"

namespace mazekit::map {

/// Tunnels, junctions and dead ends are those of the play area or, in a level with no player, of all its floor.
struct Stats {
    int width = 0;
    int height = 0;
    std::size_t pellets = 0;  ///< power pellets too
    std::size_t power_pellets = 0;
    std::size_t ghosts = 0;
    std::size_t tunnels = 0;           ///< pairs of tiles that join across an edge
    std::size_t junctions = 0;         ///< tiles with three or four exits
    std::size_t dead_ends = 0;         ///< tiles with one
    std::size_t deepest_dead_end = 0;  ///< in steps from its junction
    std::optional<std::size_t>
        nearest_ghost;  ///< in steps from a player to a free ghost, or to where a caged one is let out
};

Stats measure(const Level& level);

}  // namespace mazekit::map
