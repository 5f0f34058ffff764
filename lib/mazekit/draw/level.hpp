#pragma once

#include <map>
#include <string>
#include <vector>

#include "mazekit/map/check.hpp"
#include "mazekit/stats/tally.hpp"

namespace mazekit::draw {

/// A tile is this many units across, and a level has a margin of half a tile.
inline constexpr int tile_size = 20;

/// A level with its findings marked, and listed underneath. A symbol that needs another, is needed, or has a name of
/// its own is shown as its text.
std::string level_svg(const map::Level& level, const std::vector<map::Mark>& marks);

/// A level's walls under a count for each tile. Past 256 tiles a side, it is scaled down to blocks of tiles.
std::string heat_svg(const map::Grid& grid, const stats::HeatMap& heat, const std::string& caption);

/// A level's walls, with an empty <g class="pieces"> for a page to fill. There, tile (x, y) is centred on
/// (x, y) * tile_size, and the ids #player and #ghost are sprites in the current colour.
std::string stage_svg(const map::Grid& grid);

/// Whether a drawing should show the symbol's own text, since its role does not say what it is.
bool is_special(const map::Legend& legend, map::SymbolId symbol);

}  // namespace mazekit::draw
