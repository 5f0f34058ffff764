#pragma once

#include "mazekit/map/model/level.hpp"

/// Sets of tiles as shapes, in a level's plain pixels.
namespace mazekit::draw {

/// Shapes that cover the tiles, which are in order. Squares that follow on in a row are one rectangle.
std::vector<map::Shape> tile_areas(const map::Level& level, const std::vector<map::Tile>& tiles);

/// The lines between the tiles, of which no two are the same, and all others.
std::vector<map::Shape> tile_borders(const map::Level& level, const std::vector<map::Tile>& tiles);

/// A line between each two open tiles that a thin wall parts.
std::vector<map::Shape> fence_lines(const map::Level& level);

}  // namespace mazekit::draw
