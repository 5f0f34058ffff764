#include "mazekit/draw/grid_svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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

std::string painted(const std::string& path, std::uint32_t colour, double stroke) {
    if (path.empty()) return {};
    return fmt::format(
        R"(<path d="{0}" fill="{1}" stroke="{1}" stroke-width="{2:.3g}" stroke-linecap="round" stroke-linejoin="round"/>)"
        "\n",
        path, css_colour(colour), stroke);
}

/// The steps of a path round the shape, from the centre of its tile.
std::string outline(const sim::Shape& shape) {
    std::string path;
    sim::Shape::Corner last{0, 0};
    for (const sim::Shape::Corner& corner : shape.corners) {
        path += fmt::format("{}{:.2f} {:.2f}", path.empty() ? 'm' : 'l', (corner.x - last.x) * tile_size,
                            (corner.y - last.y) * tile_size);
        last = corner;
    }
    return (path == "m0.00 0.00" ? "" : path) + 'z';
}

std::string heat_squares(const Grid& grid, const stats::HeatMap& heat, bool with_counts) {
    std::uint64_t most = 1;
    for (const auto& [tile, count] : heat) most = std::max(most, count);
    std::string body;
    for (const auto& [tile, count] : heat) {
        if (tile >= grid.size()) continue;
        const double share = std::sqrt(static_cast<double>(count) / static_cast<double>(most));
        body += fmt::format(
            R"svg(<rect x="-9" y="-9" width="18" height="18" rx="5" transform="translate({})" fill="#ff{:02x}3a" fill-opacity="{:.2f}">{}</rect>)svg"
            "\n",
            centre(grid, tile), static_cast<int>(50 + 180 * share * share), 0.12 + 0.88 * share,
            with_counts ? "<title>" + grouped(count) + "</title>" : "");
    }
    return body;
}

}  // namespace

std::string centre(const Grid& grid, Tile tile) {
    return fmt::format("{} {}", grid.point(tile).x * tile_size, grid.point(tile).y * tile_size);
}

/// Lines join the centres of walls, and solid blocks are filled in between. Drawn wide in one colour and then narrower
/// in another, they leave one rounded outline round each mass of wall.
std::string walls_svg(const Grid& grid) {
    const auto is_wall = [&](int x, int y) { return grid.has(grid.tile({x, y}), map::Role::wall); };
    std::string lines, blocks;
    each_run(
        grid.height(), grid.width(), [&](int y, int x) { return is_wall(x, y); },
        [&](int y, int from, int to) {
            lines += fmt::format("M{} {}H{}", from * tile_size, y * tile_size, to * tile_size);
        });
    each_run(grid.width(), grid.height(), is_wall, [&](int x, int from, int to) {
        if (to > from) lines += fmt::format("M{} {}V{}", x * tile_size, from * tile_size, to * tile_size);
    });
    each_run(
        grid.height() - 1, grid.width(), [&](int y, int x) { return is_wall(x, y) && is_wall(x, y + 1); },
        [&](int y, int from, int to) {
            if (to > from)
                blocks +=
                    fmt::format("M{0} {1}H{2}v{3}H{0}z", from * tile_size, y * tile_size, to * tile_size, tile_size);
        });
    return painted(lines, palette::wall_edge, 13) + painted(lines, palette::wall, 9) +
           painted(blocks, palette::wall, 0);
}

std::string look_svg(const sim::Look& look, const Grid& grid, const std::vector<Tile>& tiles) {
    std::string paths;
    for (const sim::Shape& shape : look.shapes) {
        const std::string steps = outline(shape);
        std::string path;
        for (const Tile tile : tiles) path += 'M' + centre(grid, tile) + steps;
        paths += painted(path, shape.colour, 2 * shape.radius * tile_size);
    }
    return paths;
}

std::string framed(double width, double height, std::string_view title, const std::string& body) {
    return svg((width + 1) * tile_size, (height + 1) * tile_size, title,
               fmt::format("<rect width=\"100%\" height=\"100%\" rx=\"10\" fill=\"{0}\"/>\n<g "
                           "transform=\"translate({1} {1})\">\n{2}</g>\n",
                           css_colour(palette::night), tile_size, body));
}

std::string heat_svg(const Grid& grid, const stats::HeatMap& heat, const std::string& caption) {
    constexpr int largest_side = 256, scaled_side = 64;
    const int side = std::max(grid.width(), grid.height());
    if (side <= largest_side) {
        return framed(grid.width(), grid.height(), caption,
                      "<g opacity=\"0.55\">" + walls_svg(grid) + "</g>\n" + heat_squares(grid, heat, true));
    }
    const int block = (side + scaled_side - 1) / scaled_side;
    const int width = (grid.width() + block - 1) / block, height = (grid.height() + block - 1) / block;
    const Grid blocks(width, height, false, std::vector<map::Roles>(width * height));
    stats::HeatMap sums;
    for (const auto& [tile, count] : heat)
        sums[blocks.tile({grid.point(tile).x / block, grid.point(tile).y / block})] += count;
    const std::string scale =
        fmt::format(R"(<text y="{0}" font-size="32" fill="#fff">Each square is {1} by {1} tiles</text>)",
                    height * tile_size + 30, block);
    return framed(std::max(width, 25), height + 3, caption, heat_squares(blocks, sums, false) + scale);
}

std::string stage_svg(const Board& board) {
    std::string looks;
    for (std::size_t i = 0; i < board.looks.size(); ++i)
        looks += fmt::format("<g id=\"look{}\">{}</g>", i, look_svg(board.looks[i], board.grid, {0}));
    return framed(board.grid.width(), board.grid.height(), "The level",
                  fmt::format("<defs>{}</defs>\n{}<g class=\"pieces\"></g>\n", looks, walls_svg(board.grid)));
}

}  // namespace mazekit::draw
