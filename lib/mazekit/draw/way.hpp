#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mazekit/draw/scene.hpp"
#include "mazekit/draw/sheet.hpp"
#include "mazekit/map/solve/verdict.hpp"

namespace mazekit::draw {

/// A player's way through a world, to be drawn on it.
struct Way {
    std::vector<map::Step> steps;
    std::string caption;
    std::uint32_t colour = 0;
};

/// The way into the verdict's softlock or else its way to win. It has no steps if there is neither.
Way way_of(const map::Verdict& verdict);

/// Walks on a grid are lines that keep to the right, so that a way there and a way back are two. A player with a size
/// leaves the line of its feet. Pushes are left to push_strip().
Scene way_scene(const Way& way, const Sheet& sheet);

/// Its arc, and a dashed line on to where it would have to get.
Scene jump_scene(const map::Step& jump, std::uint32_t colour, const Sheet& sheet, double width);

/// The lines of steps on a grid, which each start at `from` and go `stride` far.
class Footpath {
public:
    void add(map::Corner from, map::Corner stride, bool has_arrow);

    [[nodiscard]] std::vector<map::Shape> lines() const;

private:
    std::vector<map::Shape> lines_;
    std::vector<map::Shape> arrows_;
    map::Corner end_;  ///< where a step begins, unless a link or an edge comes between
    map::Corner stride_;
};

/// The head of an arrow whose tip is at `at`. It is as long as `ahead`, and points that way.
map::Shape arrowhead(map::Corner at, map::Corner ahead);

}  // namespace mazekit::draw
