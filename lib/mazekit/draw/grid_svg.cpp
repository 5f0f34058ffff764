#include "mazekit/draw/grid_svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/draw/palette.hpp"
#include "mazekit/draw/svg.hpp"

namespace mazekit::draw {
namespace {

using map::Grid;
using map::Tile;

/// Calls `visit(line, from, to)` for each longest run of places along a line at which `holds(line, place)`.
template <class Holds, class Visit>
void each_run(int lines, int places, Holds holds, Visit visit) {
    for (int line = 0; line < lines; ++line) {
        for (int from = 0, to = 0; from < places; from = to + 1) {
            for (to = from; to < places && holds(line, to);) ++to;
            if (to > from) visit(line, from, to - 1);
        }
    }
}

/// From a faint red for few to a solid yellow for the most.
std::string heat_colour(double share) {
    const double strength = std::sqrt(share);
    return fmt::format("#ff{:02x}3a{:02x}", static_cast<int>(50 + 180 * share), static_cast<int>(30 + 225 * strength));
}

std::uint64_t most_in(const stats::HeatMap& heat) {
    std::uint64_t most = 1;
    for (const auto& [tile, count] : heat) most = std::max(most, count);
    return most;
}

Xml heat_squares(const Grid& grid, const stats::HeatMap& heat) {
    const auto most = static_cast<double>(most_in(heat));
    Xml body;
    for (const auto& [tile, count] : heat) {
        if (tile >= grid.size()) continue;
        body += xml(R"(<rect x="{}" y="{}" width="18" height="18" rx="5" fill="{}"><title>{}</title></rect>)"
                    "\n",
                    grid.point(tile).x * tile_size - 9, grid.point(tile).y * tile_size - 9,
                    heat_colour(static_cast<double>(count) / most), grouped(count));
    }
    return body;
}

Xml heat_key(const stats::HeatMap& heat) {
    const std::uint64_t most = most_in(heat);
    Xml stops;
    for (const double place : {0.0, 0.1, 0.5, 1.0})
        stops += xml(",{} {}%", heat_colour(std::lerp(1 / static_cast<double>(most), 1.0, place)), 100 * place);
    return xml(
        R"css(<p class="key">A square's count: 1<span class="ramp" style="background:linear-gradient(90deg{}),{}"></span>{}</p>)css",
        stops, css_colour(palette::night), grouped(most));
}

}  // namespace

std::string centre(const Grid& grid, Tile tile) {
    return fmt::format("{} {}", grid.point(tile).x * tile_size, grid.point(tile).y * tile_size);
}

/// Lines join the centres of walls, and solid blocks are filled in between. Drawn wide in one colour and then narrower
/// in another, they leave one rounded outline round each mass of wall.
Scene walls_scene(const Grid& grid) {
    constexpr double side = tile_size;
    const auto is_wall = [&](int x, int y) { return grid.has(grid.tile({x, y}), map::Role::wall); };
    std::vector<map::Shape> lines, blocks;
    const auto is_in_column = [&](int x, int y) {
        return (y > 0 && is_wall(x, y - 1)) || (y + 1 < grid.height() && is_wall(x, y + 1));
    };
    each_run(
        grid.height(), grid.width(), [&](int y, int x) { return is_wall(x, y); },
        [&](int y, int from, int to) {
            if (to > from || !is_in_column(from, y))
                lines.push_back(open_line({{from * side, y * side}, {to * side, y * side}}));
        });
    each_run(grid.width(), grid.height(), is_wall, [&](int x, int from, int to) {
        if (to > from) lines.push_back(open_line({{x * side, from * side}, {x * side, to * side}}));
    });
    each_run(
        grid.height() - 1, grid.width(), [&](int y, int x) { return is_wall(x, y) && is_wall(x, y + 1); },
        [&](int y, int from, int to) {
            if (to > from) blocks.push_back(map::Shape::rectangle({from * side, y * side, (to - from) * side, side}));
        });
    Scene scene;
    scene.add(Figure{lines, 0, ink(palette::wall_edge), 13});
    scene.add(Figure{std::move(lines), 0, ink(palette::wall), 9});
    scene.add(Figure{std::move(blocks), ink(palette::wall)});
    return scene;
}

Xml walls_svg(const Grid& grid) { return scene_elements(walls_scene(grid)); }

Scene look_scene(const sim::Look& look, const std::vector<map::Corner>& centres) {
    Scene scene;
    for (const sim::Shape& part : look.shapes) {
        const map::Shape shape{collect(part.corners, [](sim::Shape::Corner corner) {
            return map::Corner{corner.x * tile_size, corner.y * tile_size};
        })};
        const auto copy_at = [&](map::Corner centre) { return shape.moved(centre); };
        scene.add(Figure{collect(centres, copy_at), ink(part.colour), ink(part.colour), 2 * part.radius * tile_size});
    }
    return scene;
}

Xml framed(double width, double height, std::string_view title, const Xml& body) {
    return svg((width + 1) * tile_size, (height + 1) * tile_size, title,
               xml("<rect width=\"100%\" height=\"100%\" rx=\"10\" fill=\"{0}\"/>\n<g "
                   "transform=\"translate({1} {1})\">\n{2}</g>\n",
                   css_colour(palette::night), tile_size, body));
}

Xml heat_html(const Grid& grid, const stats::HeatMap& heat, const std::string& caption) {
    constexpr int largest_side = 256, scaled_side = 64;
    const int side = std::max(grid.width(), grid.height());
    if (side <= largest_side) {
        return framed(grid.width(), grid.height(), caption,
                      xml("<g opacity=\"0.55\">{}</g>\n{}", walls_svg(grid), heat_squares(grid, heat))) +
               heat_key(heat);
    }
    const int block = (side + scaled_side - 1) / scaled_side;
    const int width = (grid.width() + block - 1) / block, height = (grid.height() + block - 1) / block;
    const Grid blocks(width, height, false, std::vector<map::Roles>(width * height));
    stats::HeatMap sums;
    for (const auto& [tile, count] : heat)
        sums[blocks.tile({grid.point(tile).x / block, grid.point(tile).y / block})] += count;
    return framed(width, height, caption, heat_squares(blocks, sums)) + heat_key(sums) +
           xml(R"(<p class="key">Each square is {0} by {0} tiles.</p>)", block);
}

Xml stage_svg(const Board& board) {
    Xml looks;
    for (std::size_t i = 0; i < board.looks.size(); ++i)
        looks += xml("<g id=\"look{}\">{}</g>", i, scene_elements(look_scene(board.looks[i], {map::Corner()})));
    return framed(board.grid.width(), board.grid.height(), "The level",
                  xml("<defs>{}</defs>\n{}<g class=\"pieces\"></g>\n", looks, walls_svg(board.grid)));
}

}  // namespace mazekit::draw
