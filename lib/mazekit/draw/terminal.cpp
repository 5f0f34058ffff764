#include "mazekit/draw/terminal.hpp"

#include <fmt/format.h>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/level.hpp"
#include "mazekit/draw/palette.hpp"

namespace mazekit::draw {
namespace {

using map::Grid;
using map::Role;
using map::Tile;

/// The nearest of the 6 by 6 by 6 colours that every terminal has.
std::uint8_t terminal_colour(std::uint32_t rgb) {
    const auto level = [&](int shift) {
        const int value = static_cast<int>(rgb >> shift & 255U);
        return value < 48 ? 0 : std::max(value - 35, 40) / 40;
    };
    return static_cast<std::uint8_t>(16 + 36 * level(16) + 6 * level(8) + level(0));
}

class Canvas {
public:
    Canvas(const Grid& grid, Window window)
        : grid_(grid),
          window_(window.width > 0 ? window : Window{0, 0, grid.width(), grid.height()}),
          cells_(2 * window_.width * window_.height) {
        for (map::Point at{0, window_.top}; at.y < window_.top + window_.height; ++at.y) {
            for (at.x = window_.left; at.x < window_.left + window_.width; ++at.x) {
                const Tile tile = grid.tile(at);
                if (grid.role(tile) == Role::wall) draw_wall(tile);
                if (grid.role(tile) == Role::spawn) put(2 * tile, "╌", palette::gate);
                if (map::is_food(grid.role(tile)))
                    put(2 * tile, grid.role(tile) == Role::power ? "●" : "·", palette::pellet);
            }
        }
    }

    /// `place` is twice a tile's number, or one more for the column after it. The glyph must outlive the canvas.
    void put(std::size_t place, const char* glyph, std::uint32_t colour) {
        if (Cell* cell = find(place)) *cell = {glyph, terminal_colour(colour), cell->behind};
    }

    void mark(Tile tile, std::uint32_t colour, bool in_colour) {
        if (Cell* cell = find(2 * tile)) cell[0].behind = cell[1].behind = terminal_colour(colour >> 1 & 0x7F7F7FU);
        if (!in_colour) put(2 * tile + 1, "!", colour);
    }

    [[nodiscard]] std::vector<std::string> lines(bool colour) const {
        std::vector<std::string> all(window_.height);
        const Cell* cell = cells_.data();
        for (std::string& line : all) {
            Cell pen;
            for (const Cell* end = cell + 2 * window_.width; cell != end; ++cell) {
                if (colour && (cell->behind != pen.behind || (cell->ink != pen.ink && cell->ink != 0))) {
                    pen = *cell;
                    line += fmt::format("\x1b[0;1;38;5;{}{}m", pen.ink,
                                        pen.behind != 0 ? fmt::format(";48;5;{}", pen.behind) : "");
                }
                line += cell->glyph;
            }
            line += colour ? "\x1b[0m" : "";
        }
        return all;
    }

private:
    struct Cell {
        const char* glyph = " ";
        std::uint8_t ink = 0;
        std::uint8_t behind = 0;
    };

    Cell* find(std::size_t place) {
        const map::Point at = grid_.point(static_cast<Tile>(place / 2));
        const int x = at.x - window_.left, y = at.y - window_.top;
        return x >= 0 && y >= 0 && x < window_.width && y < window_.height
                   ? &cells_[2 * (y * window_.width + x) + place % 2]
                   : nullptr;
    }

    [[nodiscard]] bool is_inside(int x, int y) const {
        return x >= 0 && y >= 0 && x < grid_.width() && y < grid_.height();
    }
    [[nodiscard]] bool is_wall(int x, int y) const {
        return is_inside(x, y) && grid_.role(grid_.tile({x, y})) == Role::wall;
    }
    [[nodiscard]] bool is_open(int x, int y) const { return is_inside(x, y) && !is_wall(x, y); }

    /// Two walls are joined where there is open space alongside the join.
    void draw_wall(Tile tile) {
        static constexpr std::array glyphs{"▪", "╴", "╶", "─", "╵", "╯", "╰", "┴",
                                           "╷", "╮", "╭", "┬", "│", "┤", "├", "┼"};
        const auto [x, y] = grid_.point(tile);
        map::Ways joins;
        bool is_buried = true;
        for (const map::Direction way : map::directions) {
            const auto [dx, dy] = map::unit_steps[map::index(way)];
            const bool is_exposed = is_open(x + dy, y + dx) || is_open(x - dy, y - dx) ||
                                    is_open(x + dx + dy, y + dy + dx) || is_open(x + dx - dy, y + dy - dx);
            if (is_wall(x + dx, y + dy) && is_exposed) joins.bits |= 1U << map::index(way);
            is_buried &= !is_exposed;
        }
        if (!is_buried) put(2 * tile, glyphs[joins.bits], palette::wall_edge);
        if (joins.has(map::Direction::right)) put(2 * tile + 1, "─", palette::wall_edge);
    }

    const Grid& grid_;
    Window window_;
    std::vector<Cell> cells_;
};

}  // namespace

std::string level_text(const map::Level& level, const std::vector<map::Mark>& marks, bool colour) {
    Canvas canvas(level.grid, {});
    for (const Tile player : level.players) canvas.put(2 * player, "@", palette::player);
    for (std::size_t i = 0; i < level.ghosts.size(); ++i) canvas.put(2 * level.ghosts[i], "M", palette::ghosts[i % 4]);

    const auto glyphs = collect(level.legend->symbols, [&](const map::Symbol& symbol) {
        if (!is_special(*level.legend, &symbol - level.legend->symbols.data())) return std::string();
        const std::string text = printable(symbol.text);
        return display_width(text) == 1 ? text : is_ascii(symbol.name) ? printable(symbol.name).substr(0, 1) : "?";
    });
    for (Tile tile = 0; tile < level.grid.size(); ++tile) {
        if (const std::string& glyph = glyphs[level.symbols[tile]]; !glyph.empty())
            canvas.put(2 * tile, glyph.c_str(), palette::ghosts[2]);
    }
    for (const map::Mark& mark : marks) {
        for (const Tile tile : mark.tiles)
            canvas.mark(tile, mark.rule.severity == Severity::error ? palette::error : palette::warning, colour);
    }
    return join(collect(canvas.lines(colour), [](const std::string& line) { return std::string(trim_end(line)); }),
                "\n") +
           '\n';
}

std::vector<std::string> picture_text(const Grid& grid, const sim::Picture& picture, bool colour, Window window) {
    using Look = sim::Picture::Look;
    Canvas canvas(grid, window);
    for (const Tile tile : picture.taken) canvas.put(2 * tile, " ", 0);
    for (std::size_t actor = picture.sprites.size(); actor-- > 0;) {
        const sim::Picture::Sprite& sprite = picture.sprites[actor];
        const std::size_t cell =
            (sprite.y + 2) / 4 % grid.height() * 2 * grid.width() + (sprite.x + 1) / 2 % (2 * grid.width());
        if (sprite.look == Look::player) canvas.put(cell, "@", palette::player);
        if (sprite.look == Look::frightened) canvas.put(cell, "w", palette::white);
        if (sprite.look == Look::ghost || sprite.look == Look::waiting)
            canvas.put(cell, sprite.look == Look::ghost ? "M" : "m", palette::ghosts[(actor - 1) % 4]);
    }
    return canvas.lines(colour);
}

}  // namespace mazekit::draw
