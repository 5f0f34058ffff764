#pragma once

#include "mazekit/map/formats/editor_level.hpp"
#include "mazekit/map/formats/godot/tile_layers.hpp"

namespace mazekit::map::godot {

/// A scene is a level if it has tiles, or else a player and ground. Throws BadMap.
std::optional<EditorLevel> level_of(const SceneTree& tree, const std::vector<TileLayer>& layers, Loader& loader);

}  // namespace mazekit::map::godot
