#pragma once

#include "mazekit/map/formats/godot/text.hpp"

namespace mazekit::map::godot {

/// Which of a tile set's tiles.
struct TileId {
    std::uint16_t source = 0;
    std::uint16_t x = 0;  ///< in its atlas
    std::uint16_t y = 0;
    std::uint16_t alternative = 0;  ///< or which scene, in a source of scenes

    auto operator<=>(const TileId&) const = default;
};

struct Cell {
    Point at;
    TileId tile;
    Flips flips;
};

/// Reads a TileMapLayer's `tile_map_data`, or the `tile_data` of a TileMap's layer. Throws BadMap.
std::vector<Cell> read_cells(const Value& data);

/// The same for a TileMap's own `tile_data`, which is in Godot 3's form. `sources` are by that one's ids of tiles.
std::vector<Cell> read_old_cells(const Value& data, const std::map<int, std::uint16_t>& sources);

}  // namespace mazekit::map::godot
