#pragma once

#include "mazekit/map/level.hpp"

namespace mazekit::map {

/// The rules on how many of each thing a level has. Says whether its paths can be checked next.
bool check_counts(const Level& level, Findings& findings);

}  // namespace mazekit::map
