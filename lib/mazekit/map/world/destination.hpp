#pragma once

#include "mazekit/map/model/level.hpp"

namespace mazekit::map {

/// The level and the object that a link of `level` names.
Destination destination_of(const Level& level, const Object& link);

/// Adds the tile that it names, which can depend on the size of the level that it leads to.
void add_tile(Destination& to, const Level& level, const Object& link, const Level& there);

}  // namespace mazekit::map
