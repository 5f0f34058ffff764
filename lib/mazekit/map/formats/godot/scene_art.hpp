#pragma once

#include "mazekit/map/formats/editor_level.hpp"
#include "mazekit/map/formats/godot/tile_layers.hpp"
#include "mazekit/map/model/art.hpp"

namespace mazekit::map::godot {

/// A scene as Godot shows it, without its backdrops and its interface. `level` must have its size. Throws BadMap.
std::shared_ptr<const Art> art_of(const SceneTree& tree, const std::vector<TileLayer>& layers, const EditorLevel& level,
                                  const Transform& from_tiles, const Loader& loader);

}  // namespace mazekit::map::godot
