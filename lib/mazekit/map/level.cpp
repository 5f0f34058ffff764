#include "mazekit/map/level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "mazekit/core/hash.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/map/rows.hpp"
#include "mazekit/map/rules.hpp"
#include "mazekit/map/unknown_symbols.hpp"

namespace mazekit::map {
namespace {

/// The `column`th cell of a row, or where it would be.
Spot spot_in_row(const Level& level, std::size_t y, std::size_t column) {
    const std::string_view row = level.rows[y];
    const char* at = row.data() + row.size();
    std::size_t cells = 0;
    each_cell(row, *level.legend, [&](std::string_view cell) {
        if (cells == column) at = cell.data();
        return cells++ < column;
    });
    const std::size_t padding = level.legend->pads_rows && cells <= column ? column - cells : 0;
    return {level.source, static_cast<std::size_t>(at - level.source->text.data()), padding};
}

class LevelReader {
public:
    LevelReader(const SourcePtr& source, const LegendPtr& legend, Findings& findings)
        : level_{source, legend, find_rows(source->text, *legend)}, legend_(*legend), findings_(findings) {}

    std::optional<Level> read() {
        const std::size_t errors = findings_.errors();
        if (level_.rows.empty()) {
            findings_.add(legend_.rule(rules::empty_level), {level_.source}, why_no_rows(level_.source->text, legend_));
            return std::nullopt;
        }
        if (!read_cells()) return std::nullopt;
        const bool has_unknown = std::ranges::find(cells_, Legend::filler) != cells_.end();
        if (has_unknown && report_unknown_symbols(level_, findings_) && findings_.errors() > errors)
            return std::nullopt;
        if (legend_.exact_rows) check_exact_rows();
        square_up();
        if (findings_.errors() > errors || !build_grid()) return std::nullopt;
        return std::move(level_);
    }

private:
    bool read_cells() {
        if (level_.rows.size() > limits::level_side) return refuse_size(level_.rows.size() - 1, 0, "high");
        cells_.reserve(std::min(level_.source->text.size(), limits::level_side * limits::level_side));
        lengths_.reserve(level_.rows.size());
        for (const std::string_view row : level_.rows) {
            const std::size_t start = cells_.size();
            if (legend_.separator.empty() && row.size() <= limits::level_side && is_ascii(row)) {
                cells_.resize(start + row.size());
                std::ranges::transform(row, cells_.data() + start, [&](char byte) { return legend_.by_ascii[byte]; });
            } else {
                each_cell(row, legend_, [&](std::string_view cell) {
                    cells_.push_back(cell.size() == 1 ? legend_.by_ascii[cell[0]] : legend_.find(cell));
                    return cells_.size() - start <= limits::level_side;
                });
            }
            lengths_.push_back(cells_.size() - start);
            if (lengths_.back() > limits::level_side)
                return refuse_size(lengths_.size() - 1, limits::level_side, "wide");
        }
        return true;
    }

    bool refuse_size(std::size_t y, std::size_t x, std::string_view how) {
        findings_.add(rules::too_large, spot_in_row(level_, y, x),
                      fmt::format("the level is more than the limit of 4,096 tiles {}; split it", how));
        return false;
    }

    void check_exact_rows() {
        const std::string_view text = level_.source->text;
        const auto refuse = [&](std::string_view at, const std::string& why) {
            findings_.add(legend_.rule(rules::ragged_row), {level_.source, std::size_t(at.data() - text.data())},
                          "this game " + why);
        };
        if (level_.source->had_byte_order_mark)
            refuse(text, "reads the file's byte-order mark as a tile; save it as UTF-8 without one");
        for (std::string_view rest = text; !rest.empty();) {
            const std::string_view line = take_until(rest, '\n');
            if (trim(line).empty()) {
                refuse(line, "cannot load a blank line; remove it");
            } else if (line.find_first_of(" \t") == 0) {
                refuse(line, "reads an indent as tiles; remove it");
            }
            if (is_ascii(line)) continue;
            each_cell(line, legend_, [&](std::string_view cell) {
                if (!is_ascii(cell) && is_ascii(normalized(cell)))
                    refuse(cell, "reads the invisible mark after this symbol as a tile; type the symbol again");
                return true;
            });
        }
    }

    [[nodiscard]] std::size_t usual_length() const {
        std::map<std::size_t, std::size_t> rows_of_length;
        for (const std::size_t length : lengths_) ++rows_of_length[length];
        return std::ranges::max(lengths_, {}, [&](std::size_t length) { return rows_of_length[length]; });
    }

    /// Cuts and pads the rows to one width.
    void square_up() {
        const auto [shortest, longest] = std::ranges::minmax(lengths_);
        width_ = legend_.pads_rows || shortest == longest ? longest : usual_length();
        if (shortest == longest) return level_.symbols.swap(cells_);

        const SymbolId padding = legend_.pads_rows ? legend_.find(" ") : Legend::filler;
        level_.symbols.reserve(width_ * lengths_.size());
        const SymbolId* row = cells_.data();
        for (std::size_t y = 0; y < lengths_.size(); row += lengths_[y++]) {
            if (lengths_[y] != width_ && !legend_.pads_rows) report_ragged(y, row);
            level_.symbols.insert(level_.symbols.end(), row, row + std::min(lengths_[y], width_));
            level_.symbols.resize((y + 1) * width_, padding);
        }
    }

    void report_ragged(std::size_t y, const SymbolId* row) {
        const std::size_t length = lengths_[y];
        // Unknown symbols that make a row too long, or that are all of it, have been reported as what they are.
        const std::size_t known = length - std::count(row, row + length, Legend::filler);
        if ((known == width_ || known == 0) && legend_.rule(rules::unknown_symbol).severity == Severity::error) return;
        const auto is_wall = [&](SymbolId id) {
            return id != Legend::filler && legend_.symbols[id].role == Role::wall;
        };
        const bool only_walls = length > width_ && std::all_of(row + width_, row + length, is_wall);
        const std::string difference = counted(std::max(length, width_) - std::min(length, width_), "tile");
        const std::string cure = only_walls        ? "the extra walls are dropped, so remove them"
                                 : length > width_ ? "remove " + difference
                                                   : "add " + difference;
        findings_.add(
            legend_.rule(rules::ragged_row.at(only_walls ? Severity::warning : Severity::error)),
            spot_in_row(level_, y, std::min(length, width_)),
            fmt::format("this row has {}, but the level is {} wide; {}", counted(length, "tile"), width_, cure));
    }

    bool build_grid() {
        const std::vector<Role> role_of = collect(legend_.symbols, &Symbol::role);
        std::vector<Role> roles(level_.symbols.size());
        std::ranges::transform(level_.symbols, roles.begin(), [&](SymbolId id) { return role_of[id]; });
        level_.grid = {static_cast<int>(width_), static_cast<int>(lengths_.size()), legend_.wrap, std::move(roles)};
        level_.players = level_.grid.find_all(Role::player);
        std::ranges::merge(level_.grid.find_all(Role::ghost), level_.grid.find_all(Role::caged),
                           std::back_inserter(level_.ghosts));
        if (level_.ghosts.size() <= limits::ghosts) return true;
        findings_.add(rules::too_large, level_.spot(level_.ghosts[limits::ghosts]),
                      fmt::format("the level has {}, past the limit of 255; remove some",
                                  counted(level_.ghosts.size(), "ghost")));
        return false;
    }

    Level level_;
    const Legend& legend_;
    Findings& findings_;
    std::vector<SymbolId> cells_;  ///< the rows as written, end to end
    std::vector<std::size_t> lengths_;
    std::size_t width_ = 0;
};

}  // namespace

Spot Level::spot(Tile tile) const { return spot_in_row(*this, grid.point(tile).y, grid.point(tile).x); }

std::uint64_t Level::fingerprint() const {
    std::uint64_t result =
        hash({reinterpret_cast<const char*>(symbols.data()), symbols.size() * sizeof(SymbolId)}, grid.width());
    if (legend->ranges.empty()) return result;
    // The members of a range share one id, so only their text tells them apart.
    for (const std::string_view row : rows) {
        each_cell(row, *legend, [&, left = grid.width()](std::string_view cell) mutable {
            result = hash(cell, result);
            return --left > 0;
        });
    }
    return result;
}

std::optional<Level> read_level(const SourcePtr& source, const LegendPtr& legend, Findings& findings) {
    return source ? LevelReader(source, legend, findings).read() : std::nullopt;
}

std::vector<std::string> pacman_rows(const Grid& grid) {
    const LegendPtr legend = built_in_legend("pacman");
    std::vector<std::string> rows(grid.height());
    for (Tile tile = 0; tile < grid.size(); ++tile)
        rows[grid.point(tile).y] += legend->with_role(grid.role(tile))->text;
    return rows;
}

Json to_board(const Grid& grid) {
    return Json::object({{"wrap", grid.wraps()}, {"rows", Json::array_of(pacman_rows(grid))}});
}

std::optional<Level> read_board(const Json& board, Findings& findings) {
    auto legend = std::make_shared<Legend>(*built_in_legend("pacman"));
    legend->wrap = board["wrap"].boolean();
    return read_level(make_source("board", join(board["rows"].texts(), "\n"), findings), legend, findings);
}

}  // namespace mazekit::map
