#pragma once

#include "mazekit/map/formats/tileset.hpp"

namespace mazekit::map {

/// Nothing, with findings, if one of its tilesets or templates cannot be read. Throws BadMap.
std::optional<EditorLevel> read_tiled_map(const Document& map, const TiledContext& context);

}  // namespace mazekit::map
