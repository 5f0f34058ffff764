#include "mazekit/draw/level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mazekit/core/markup.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/palette.hpp"
#include "mazekit/draw/svg.hpp"

namespace mazekit::draw {
namespace {

using map::Grid;
using map::Role;
using map::Tile;

constexpr std::string_view player_shape = R"(<path d="M0 0L-7.4-5A9 9 0 1 1-7.4 5z" fill="currentColor"/>)";
constexpr std::string_view ghost_shape =
    R"(<path d="M-8 8V-1a8 8 0 0 1 16 0V8l-2.7-2.5L2.7 8 0 5.5-2.7 8-5.3 5.5z" fill="currentColor"/>)"
    R"(<path d="M-3.2-1.5h0M3.2-1.5h0" stroke="#fff" stroke-width="5" stroke-linecap="round"/>)"
    R"(<path d="M-4-1.3h0M2.4-1.3h0" stroke="#14204d" stroke-width="2.4" stroke-linecap="round"/>)";

std::string centre(const Grid& grid, Tile tile) {
    return fmt::format("{} {}", grid.point(tile).x * tile_size, grid.point(tile).y * tile_size);
}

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

std::string stroked(const std::string& path, std::uint32_t colour, double width, std::string_view more = {}) {
    if (path.empty()) return {};
    return fmt::format(R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}" stroke-linecap="round"{}/>)"
                       "\n",
                       path, css_colour(colour), width, more);
}

/// Lines join the centres of walls, and solid blocks are filled in between. Drawn wide in one colour and then narrower
/// in another, they leave one rounded outline round each mass of wall.
std::string walls_svg(const Grid& grid, double opacity = 1) {
    const auto is_wall = [&](int x, int y) { return grid.role(grid.tile({x, y})) == Role::wall; };
    std::string lines, blocks, gates;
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
    for (const Tile spawn : grid.find_all(Role::spawn)) {
        const bool is_passed_across =
            !grid.exits(spawn).has(map::Direction::up) && !grid.exits(spawn).has(map::Direction::down);
        gates += fmt::format("M{}{}", centre(grid, spawn), is_passed_across ? "m0-11v22" : "m-11 0h22");
    }
    return fmt::format("<g opacity=\"{}\">", opacity) + stroked(gates, palette::gate, 3) +
           stroked(lines, palette::wall_edge, 13) + stroked(lines, palette::wall, 9) +
           fmt::format("<path d=\"{}\" fill=\"{}\"/></g>\n", blocks, css_colour(palette::wall));
}

std::string framed(const Grid& grid, std::string_view title, const std::string& body, int least_width = 0,
                   int footer = 0) {
    return svg(std::max((grid.width() + 1) * tile_size, least_width), (grid.height() + 1) * tile_size + footer, title,
               fmt::format("<rect width=\"100%\" height=\"100%\" rx=\"10\" fill=\"{0}\"/>\n<g "
                           "transform=\"translate({1} {1})\">\n{2}</g>\n",
                           css_colour(palette::night), tile_size, body));
}

std::string squares(const Grid& grid, const std::vector<Tile>& tiles) {
    std::string path;
    for (const Tile tile : tiles) path += fmt::format("M{}m-10-10h20v20h-20z", centre(grid, tile));
    return path;
}

std::string pieces_svg(const map::Level& level) {
    const Grid& grid = level.grid;
    const auto special = collect(level.legend->symbols, [&](const map::Symbol& each) {
        return is_special(*level.legend, &each - level.legend->symbols.data());
    });
    std::string pellets, powers, others;
    std::size_t ghosts = 0;
    const auto sprite = [&](Tile tile, std::string_view shape, std::uint32_t colour) {
        others += fmt::format("<g transform=\"translate({})\" color=\"{}\"><title>{}</title>{}</g>\n",
                              centre(grid, tile), css_colour(colour), xml_text(level.symbol(tile).name), shape);
    };
    for (Tile tile = 0; tile < grid.size(); ++tile) {
        const Role role = grid.role(tile);
        if (special[level.symbols[tile]]) {
            const map::Symbol& symbol = level.symbol(tile);
            const std::string_view text =
                count_characters(symbol.text) <= 3 ? std::string_view(symbol.text) : first_grapheme(symbol.name);
            sprite(
                tile,
                fmt::format(R"(<rect x="-8" y="-8" width="16" height="16" rx="4" fill="currentColor"/>)"
                            R"(<text y="4" font-size="{}" font-weight="700" text-anchor="middle" fill="{}">{}</text>)",
                            count_characters(text) > 1 ? 8 : 12, css_colour(palette::night), xml_text(text)),
                map::is_ghost(role)    ? palette::ghosts[0]
                : role == Role::player ? palette::player
                : symbol.needs         ? palette::gate
                : map::is_food(role)   ? palette::pellet
                                       : palette::ghosts[2]);
        } else if (map::is_food(role)) {
            (role == Role::power ? powers : pellets) += fmt::format("M{}h0", centre(grid, tile));
        } else if (role == Role::player || map::is_ghost(role)) {
            role == Role::player ? sprite(tile, player_shape, palette::player)
                                 : sprite(tile, ghost_shape, palette::ghosts[ghosts++ % 4]);
        }
    }
    return stroked(pellets, palette::pellet, 4.5) + stroked(powers, palette::pellet, 12) + others;
}

std::uint32_t colour_of(const map::Mark& mark) {
    return mark.rule.severity == Severity::error ? palette::error : palette::warning;
}

std::string mark_svg(const Grid& grid, const map::Mark& mark) {
    std::string out = fmt::format("<g><title>{}: {}</title>", mark.rule.id, xml_text(mark.message));
    if (mark.is_area || mark.tiles.size() > 1) {
        out += fmt::format(R"(<path d="{}" fill="{}" fill-opacity="0.4"/>)", squares(grid, mark.tiles),
                           css_colour(colour_of(mark)));
    }
    if (!mark.is_area) {
        out +=
            fmt::format(R"svg(<circle r="15" transform="translate({})" fill="none" stroke="{}" stroke-width="3"/>)svg",
                        centre(grid, mark.tiles[0]), css_colour(colour_of(mark)));
    }
    return out + "</g>\n";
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

bool is_special(const map::Legend& legend, map::SymbolId symbol) {
    const map::Symbol& own = legend.symbols[symbol];
    if (own.needs || contains(legend.symbols, std::optional(symbol), &map::Symbol::needs)) return true;
    const bool is_everywhere =
        own.role == Role::wall || (own.role == Role::floor && &own == legend.with_role(Role::floor));
    return own.has_own_name && !is_everywhere;
}

std::string level_svg(const map::Level& level, const std::vector<map::Mark>& marks) {
    constexpr int line_height = 20;
    std::string body = walls_svg(level.grid) + pieces_svg(level);
    std::map<std::string_view, std::pair<std::size_t, std::uint32_t>> key;
    for (const map::Mark& mark : marks) {
        body += mark_svg(level.grid, mark);
        key[mark.rule.id] = {key[mark.rule.id].first + 1, colour_of(mark)};
    }
    int baseline = (level.grid.height() - 1) * tile_size + 14;
    for (const auto& [rule, entry] : key) {
        body += fmt::format("<text x=\"-4\" y=\"{}\" font-size=\"13\" fill=\"{}\">● {} × {}</text>\n",
                            baseline += line_height, css_colour(entry.second), entry.first, rule);
    }
    return framed(level.grid, level.source->path, body, key.empty() ? 0 : 220,
                  key.empty() ? 0 : line_height * static_cast<int>(key.size()) + 6);
}

std::string heat_svg(const Grid& grid, const stats::HeatMap& heat, const std::string& caption) {
    constexpr int largest_side = 256, scaled_side = 64;
    const int side = std::max(grid.width(), grid.height());
    if (side <= largest_side) return framed(grid, caption, walls_svg(grid, 0.55) + heat_squares(grid, heat, true));

    const int block = (side + scaled_side - 1) / scaled_side;
    const int width = (grid.width() + block - 1) / block, height = (grid.height() + block - 1) / block;
    const Grid blocks(width, height, false, std::vector(width * height, Role::floor));
    stats::HeatMap sums;
    for (const auto& [tile, count] : heat)
        sums[blocks.tile({grid.point(tile).x / block, grid.point(tile).y / block})] += count;
    const std::string scale = fmt::format("Each square is {0} by {0} tiles", block);
    return framed(
        blocks, caption,
        heat_squares(blocks, sums, false) +
            fmt::format(R"(<text y="{}" font-size="32" fill="#fff">{}</text>)", height * tile_size + 30, scale),
        500, 50);
}

std::string stage_svg(const Grid& grid) {
    return framed(
        grid, "The level",
        fmt::format("<defs><g id=\"player\">{}</g><g id=\"ghost\">{}</g></defs>\n{}<g class=\"pieces\"></g>\n",
                    player_shape, ghost_shape, walls_svg(grid)));
}

}  // namespace mazekit::draw
