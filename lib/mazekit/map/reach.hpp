#pragma once

#include <cstdint>
#include <vector>

#include "mazekit/map/level.hpp"

namespace mazekit::map {

enum class Reached : std::uint8_t { never, from_some_starts, from_every_start };

/// Where the players can get to, picking up keys on the way. The play area is all that is not `never`.
struct Reach {
    std::vector<Reached> tiles;
    /// With several starts, for each tile that some start misses, the first that does. Otherwise empty.
    std::vector<Tile> missed_by;

    [[nodiscard]] bool in_play_area(Tile tile) const { return tiles[tile] != Reached::never; }
};

Reach find_reach(const Level& level);

/// Where each ghost is let out: the spawn tile nearest its start, or its start if the level has none.
std::vector<Tile> find_homes(const Level& level);

}  // namespace mazekit::map
