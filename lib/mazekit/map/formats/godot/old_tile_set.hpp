#pragma once

#include "mazekit/map/formats/godot/tile_set.hpp"

namespace mazekit::map::godot {

/// Adds the tiles that a resource holds in Godot 3's form, as Godot 4 converts them: each becomes a source, with an
/// alternative for each way that it can be flipped. Throws BadMap.
void add_old_tiles(const Section& resource, Loader& loader, TileSet& set);

}  // namespace mazekit::map::godot
