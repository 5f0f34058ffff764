#pragma once

#include <string>
#include <vector>

#include "mazekit/map/check.hpp"
#include "mazekit/sim/match.hpp"

/// Levels as text, two columns a tile, with walls joined into outlines.
namespace mazekit::draw {

/// Without colour, a finding's tiles have a `!` beside them.
std::string level_text(const map::Level& level, const std::vector<map::Mark>& marks, bool colour);

/// A moment of a game on that grid. Gives its lines.
std::vector<std::string> picture_text(const map::Grid& grid, const sim::Picture& picture, bool colour);

}  // namespace mazekit::draw
