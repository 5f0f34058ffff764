#pragma once

#include <vector>

#include "mazekit/map/level_files.hpp"
#include "mazekit/map/solve/budget.hpp"

namespace mazekit::map {

/// Runs every rule on every file, and then the rules on each folder as a whole. Says of each file whether
/// all of it could be read.
std::vector<bool> check_level_files(const std::vector<LevelFile>& files, unsigned jobs, Findings& findings,
                                    const Effort& effort = {});

}  // namespace mazekit::map
