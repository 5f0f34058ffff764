#pragma once

#include "mazekit/map/formats/godot/canvas.hpp"
#include "mazekit/map/formats/godot/tile_set.hpp"

namespace mazekit::map::godot {

/// How a tile is drawn. An animated one is at its first frame.
struct TileArt {
    const Texture* texture = nullptr;  ///< the canvas's
    Box region;
    Transform place;  ///< from the region's pixels to those from its cell's centre
    Tint tint;
    int z_index = 0;
    double y_sort_origin = 0;
};

/// For each tile of a set that is not a scene, and is within its image. Throws BadMap.
std::map<TileId, TileArt> read_tile_art(const TileSet& set, Canvas& canvas);

}  // namespace mazekit::map::godot
