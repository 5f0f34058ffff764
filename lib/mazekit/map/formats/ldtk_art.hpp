#pragma once

#include "mazekit/map/formats/map_file.hpp"
#include "mazekit/map/model/art.hpp"

namespace mazekit::map {

/// A level as LDtk shows it. `file` holds the level, which must have been read without a fault. Throws BadMap.
std::shared_ptr<const Art> read_ldtk_art(const Document& project, const Document& file, const Json& level,
                                         const Transform& from_tiles);

}  // namespace mazekit::map
