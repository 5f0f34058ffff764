#pragma once

#include "mazekit/map/formats/tileset.hpp"

namespace mazekit::map {

/// The rule stale-export: reports each export of a map that has other tiles or objects. `level` is what `map` gave.
void check_exports(const Document& map, const EditorLevel& level, const TiledContext& context);

}  // namespace mazekit::map
