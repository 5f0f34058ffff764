#pragma once

#include <string>
#include <vector>

#include "mazekit/map/check.hpp"
#include "mazekit/sim/match.hpp"

/// Levels as text, two columns a tile, with walls joined into outlines.
namespace mazekit::draw {

/// Without colour, a finding's tiles have a `!` beside them.
std::string level_text(const map::Level& level, const std::vector<map::Mark>& marks, bool colour);

/// The tiles to draw. With no width, all of them.
struct Window {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
};

/// A moment of a game on that grid. Gives its lines.
std::vector<std::string> picture_text(const map::Grid& grid, const sim::Picture& picture, bool colour,
                                      Window window = {});

}  // namespace mazekit::draw
