#include "mazekit/draw/tile_shapes.hpp"

#include <algorithm>
#include <array>

#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/legend_key.hpp"
#include "mazekit/draw/sheet.hpp"

namespace mazekit::draw {
namespace {

/// A tile round the origin. Its corners are whole numbers, so that those of neighbours are equal.
map::Shape cell_shape(const map::Level& level) {
    if (level.tiling == map::Tiling::square) return map::Shape::rectangle({-10, -10, 20, 20});
    if (level.tiling == map::Tiling::staggered) return {{{0, -20}, {20, 0}, {0, 20}, {-20, 0}}};
    if (level.stagger.shifts_columns) return {{{-13, 0}, {-7, -10}, {7, -10}, {13, 0}, {7, 10}, {-7, 10}}};
    return {{{0, -13}, {10, -7}, {10, 7}, {0, 13}, {-10, 7}, {-10, -7}}};
}

}  // namespace

std::vector<map::Shape> tile_areas(const map::Level& level, const std::vector<map::Tile>& tiles) {
    const map::Shape cell = cell_shape(level);
    std::vector<map::Shape> areas;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const map::Corner centre = centre_in(level, tiles[i]);
        if (level.tiling != map::Tiling::square) {
            areas.push_back(cell.moved(centre));
            continue;
        }
        const map::Tile first = tiles[i];
        const auto goes_on_to = [&](map::Tile next) {
            return next <= tiles[i] + 1 && level.grid.point(next).y == level.grid.point(first).y;
        };
        while (i + 1 < tiles.size() && goes_on_to(tiles[i + 1])) ++i;
        const double width = (tiles[i] - first + 1.0) * tile_size;
        areas.push_back(map::Shape::rectangle({centre.x - 10, centre.y - 10, width, tile_size}));
    }
    return areas;
}

std::vector<map::Shape> tile_borders(const map::Level& level, const std::vector<map::Tile>& tiles) {
    using End = std::pair<float, float>;
    const std::vector<map::Corner> cell = cell_shape(level).corners;
    std::vector<std::pair<End, End>> sides;
    for (const map::Tile tile : tiles) {
        const map::Corner centre = centre_in(level, tile);
        const auto end = [&](std::size_t i) { return End(centre.x + cell[i].x, centre.y + cell[i].y); };
        for (std::size_t i = 0; i < cell.size(); ++i) sides.emplace_back(std::minmax({end(i), end((i + 1) % cell.size())}));
    }
    std::ranges::sort(sides);
    std::vector<map::Shape> lines;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const auto [from, to] = sides[i];
        if (i + 1 < sides.size() && sides[i + 1] == sides[i]) {
            ++i;  // Two of the tiles share it.
        } else {
            lines.push_back(open_line({{from.first, from.second}, {to.first, to.second}}));
        }
    }
    return lines;
}

std::vector<map::Shape> fence_lines(const map::Level& level) {
    std::vector<map::Shape> lines;
    for (map::Tile tile = 0; tile < level.fences.size(); ++tile) {
        const auto [x, y] = centre_in(level, tile);
        if (shows_fence(level, tile, map::Direction::right))
            lines.push_back(open_line({{x + 10, y - 10}, {x + 10, y + 10}}));
        if (shows_fence(level, tile, map::Direction::down))
            lines.push_back(open_line({{x - 10, y + 10}, {x + 10, y + 10}}));
    }
    return lines;
}

}  // namespace mazekit::draw
