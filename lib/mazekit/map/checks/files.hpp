#pragma once

#include <vector>

#include "mazekit/map/load/level_files.hpp"
#include "mazekit/map/solve/solve.hpp"

namespace mazekit::map {

/// What a check did not get to.
struct Omissions {
    std::vector<bool> were_read;        ///< by file, whether all of it could be
    std::size_t softlocks_skipped = 0;  ///< worlds in which the player can push a crate
};

/// Stands in for check_world().
using CheckWorld = std::function<Verdict(const World& world, Findings& findings)>;

/// Runs every rule on every file, and then the rules on each folder as a whole.
Omissions check_level_files(const std::vector<LevelFile>& files, unsigned jobs, Findings& findings,
                            const Effort& effort = {});
Omissions check_level_files(const std::vector<LevelFile>& files, unsigned jobs, Findings& findings,
                            const CheckWorld& check);

}  // namespace mazekit::map
