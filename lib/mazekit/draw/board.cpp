#include "mazekit/draw/board.hpp"

#include <fmt/format.h>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/ranges.hpp"

namespace mazekit::draw {

Board::Board(const Json& board, std::span<const sim::Look> game_looks) : looks(game_looks) {
    const Json::Array& rows = board["rows"].items();
    const std::size_t width = rows.empty() ? 0 : rows[0].text().size();
    if (width == 0 || std::max(width, rows.size()) > limits::level_side) return;
    if (std::ranges::any_of(rows, [&](const Json& row) { return row.text().size() != width; })) return;
    for (const Json& row : rows) symbols_ += row.text();
    const auto roles_of = [](char symbol) { return symbol == '#' ? map::Role::wall : map::Roles(); };
    grid = {static_cast<int>(width), static_cast<int>(rows.size()), false, collect(symbols_, roles_of)};
    for (const sim::Look& look : looks) by_symbol_[static_cast<unsigned char>(look.symbol)] = &look;
    by_symbol_[0] = nullptr;
}

Board::Board(const sim::Level& level, int longest_side) : Board(level.board(), level.looks()) {
    if (empty()) throw UsageError("this game has no board to draw");
    if (std::max(grid.width(), grid.height()) > longest_side)
        throw UsageError(
            fmt::format("the level is over the limit of {} tiles a side for a page or a GIF", longest_side));
}

}  // namespace mazekit::draw
