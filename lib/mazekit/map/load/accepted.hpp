#pragma once

#include "mazekit/map/load/level_files.hpp"

/// A legend's `accept`: the findings that are meant.
namespace mazekit::map {

/// From now on, `findings` excuses them. The legend may be null.
void excuse_accepted(const LegendPtr& legend, Findings& findings);

/// After a check of the files, reports each entry that matched nothing, unless it could be about a level that was not
/// checked.
void check_unused_accepts(const std::vector<LevelFile>& files, const std::vector<bool>& were_read, Findings& findings);

/// How many of the findings that were excused, a legend accepted.
std::size_t count_accepted(const Findings& findings);

}  // namespace mazekit::map
