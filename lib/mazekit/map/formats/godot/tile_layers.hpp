#pragma once

#include "mazekit/map/formats/godot/scene_tree.hpp"
#include "mazekit/map/formats/godot/tile_set.hpp"

namespace mazekit::map::godot {

/// A TileMapLayer, or one of a TileMap's layers.
struct TileLayer {
    const Node* node = nullptr;
    std::string name;
    std::string prefix;  ///< of its properties in a TileMap, such as "layer_2/"
    TileSetPtr tile_set;
    std::vector<Cell> cells;  ///< at least one
    std::size_t offset = 0;   ///< in the scene's own file
    bool is_enabled = true;
    bool collides = true;
};

/// The layers that have cells, but for backdrops. It adds their scene tiles to the tree, and reports the tiles that are
/// unknown. Throws BadMap.
std::vector<TileLayer> read_tile_layers(SceneTree& tree, Loader& loader);

}  // namespace mazekit::map::godot
