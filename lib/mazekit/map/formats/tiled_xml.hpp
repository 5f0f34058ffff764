#pragma once

#include "mazekit/core/document.hpp"

namespace mazekit::map {

/// A Tiled map, tileset or template, in XML or JSON, as the JSON that Tiled would write for it. Each value that comes
/// of an element has that element's offset. `kind` is "map", "tileset", "template" or "objecttypes". Throws BadMap.
Document parse_tiled(const SourcePtr& source, std::string_view kind);

}  // namespace mazekit::map
