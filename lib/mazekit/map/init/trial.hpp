#pragma once

#include "mazekit/map/init/draft.hpp"
#include "mazekit/map/load/level_files.hpp"

namespace mazekit::map::init {

/// Checks the maps with the draft, as if it were at `path`. Each guess that gives `bad-legend` or `buried` becomes a
/// question. No other finding counts against a guess, since it may well be a mistake in a map.
void drop_failing_guesses(Draft& draft, const std::string& path, const std::vector<LevelFile>& maps);

}  // namespace mazekit::map::init
