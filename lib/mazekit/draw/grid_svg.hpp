#pragma once

#include <string>
#include <vector>

#include "mazekit/draw/board.hpp"
#include "mazekit/draw/scene.hpp"
#include "mazekit/stats/tally.hpp"

/// Grids as SVG. Tile (x, y) is centred on (x, y) * tile_size.
namespace mazekit::draw {

inline constexpr int tile_size = 20;

/// "x y".
std::string centre(const map::Grid& grid, map::Tile tile);

Scene walls_scene(const map::Grid& grid);
Xml walls_svg(const map::Grid& grid);

/// The look round each of the centres.
Scene look_scene(const sim::Look& look, const std::vector<map::Corner>& centres);

/// A whole picture of that many tiles, with a margin of half a tile.
Xml framed(double width, double height, std::string_view title, const Xml& body);

/// A board's walls under a count for each tile, and a key. Past 256 tiles a side, it is scaled down to blocks of tiles.
Xml heat_html(const map::Grid& grid, const stats::HeatMap& heat, const std::string& caption);

/// A board's walls, with an empty <g class="pieces"> for a page to fill from #look0, #look1 and so on.
Xml stage_svg(const Board& board);

}  // namespace mazekit::draw
