#pragma once

#include "mazekit/map/level.hpp"

namespace mazekit::map {

/// `census` is of all the legend's maps.
void check_unused_symbols(const Legend& legend, const Census& census, Findings& findings);

}  // namespace mazekit::map
