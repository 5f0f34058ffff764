#include "mazekit/map/init/text.hpp"

#include <fmt/format.h>

#include <map>

#include "mazekit/core/paths.hpp"
#include "mazekit/map/formats/rows.hpp"

namespace mazekit::map::init {
namespace {

using Cells = std::vector<std::string>;

struct TextGrid {
    std::string separator;
    std::size_t header = 0;  ///< how many lines come before the rows
    std::vector<Cells> rows;
    bool needs_padding = false;  ///< its rows differ, and some are indented
};

Cells cells_of(std::string_view row, const std::string& separator) {
    Legend legend;
    legend.separator = separator;
    Cells cells;
    each_cell(row, legend, [&](std::string_view cell) {
        cells.push_back(plain_number(cell));
        return true;
    });
    return cells;
}

/// A mark is one if it cuts all rows into as many cells. A maze's spaces do not, since its top and bottom have none.
std::string separator_of(const Rows& lines) {
    for (const char* mark : {",", ";", "\t", " "}) {
        const std::size_t width = cells_of(lines.back(), mark).size();
        const auto alike =
            std::ranges::count_if(lines, [&](std::string_view line) { return cells_of(line, mark).size() == width; });
        if (width > 2 && 4 * alike >= 3 * std::ssize(lines)) return mark;
    }
    return "";
}

/// Nothing unless its rows are about as long as each other.
std::optional<TextGrid> read_grid(std::string_view text) {
    const Legend plain;
    const Rows lines = RowFinder(text, plain).next();
    if (lines.size() < 3) return std::nullopt;
    TextGrid grid{separator_of(lines)};
    grid.rows = collect(lines, [&](std::string_view line) { return cells_of(line, grid.separator); });

    // Where rows are ragged, a header must be far shorter or longer to be told from one.
    const std::size_t width = grid.rows[grid.rows.size() / 2].size();
    const auto is_alike = [&](const Cells& row) { return 2 * row.size() > width && row.size() < 2 * width; };
    const auto is_whole = [&](const Cells& row) { return row.size() == width; };
    const bool is_rectangle = std::all_of(grid.rows.begin() + std::ssize(grid.rows) / 2, grid.rows.end(), is_whole);
    const auto first =
        std::ranges::find_if(grid.rows, [&](const Cells& row) { return is_rectangle ? is_whole(row) : is_alike(row); });
    grid.header = first - grid.rows.begin();
    grid.rows.erase(grid.rows.begin(), first);
    if (grid.rows.size() < 3 || !std::ranges::all_of(grid.rows, is_alike)) return std::nullopt;
    grid.needs_padding = grid.separator.empty() && !std::ranges::all_of(grid.rows, is_whole) &&
                         (text.starts_with(' ') || text.find("\n ") != std::string_view::npos);
    return grid;
}

/// How one symbol is used in all the grids.
struct Use {
    std::size_t on_border = 0;
    std::size_t inside = 0;
    std::size_t grids_with_one = 0;
};

using Uses = std::map<std::string, Use>;

Uses count_uses(const std::vector<TextGrid>& grids) {
    Uses uses;
    for (const TextGrid& grid : grids) {
        if (grid.needs_padding) uses.try_emplace(" ");
        std::map<std::string, std::size_t> counts;
        for (const Cells& row : grid.rows) {
            for (const std::string& cell : row) {
                const bool is_outer = &row == &grid.rows.front() || &row == &grid.rows.back() ||
                                      &cell == &row.front() || &cell == &row.back();
                ++(is_outer ? uses[cell].on_border : uses[cell].inside);
                ++counts[cell];
            }
        }
        for (const auto& [cell, count] : counts) uses[cell].grids_with_one += count == 1 ? 1 : 0;
    }
    return uses;
}

/// What surrounds the levels, unless it is just as common inside them, as sky is. Failing that, "#".
std::optional<std::string> wall_among(const Uses& uses) {
    Use all;
    for (const auto& [cell, use] : uses) {
        all.on_border += use.on_border;
        all.inside += use.inside;
    }
    std::string outer =
        std::ranges::max_element(uses, {}, [](const auto& each) { return each.second.on_border; })->first;
    const double of_border = double(uses.at(outer).on_border) / double(all.on_border);
    const double of_inside = double(uses.at(outer).inside) / double(std::max<std::size_t>(1, all.inside));
    if (outer != " " && of_border > 0.75 && of_inside < of_border - 0.25) return outer;
    return uses.contains("#") ? std::optional<std::string>("#") : std::nullopt;
}

/// A usual letter for it, of which most levels have just one.
std::optional<std::string> player_among(const Uses& uses, std::size_t grids) {
    for (const char* usual : {"@", "P", "p", "S", "s"}) {
        if (uses.contains(usual) && 2 * uses.at(usual).grids_with_one > grids) return usual;
    }
    return std::nullopt;
}

Draft draft_for(const std::vector<TextGrid>& grids, const std::string& extension) {
    Draft draft;
    draft.settings.set("files", Json::array({'*' + extension}));
    if (!grids.front().separator.empty()) draft.settings.set("separator", grids.front().separator);
    const std::size_t header = std::ranges::min(collect(grids, &TextGrid::header));
    if (header > 0) draft.settings.set("skip_first", header);

    constexpr std::size_t most_symbols = 256;
    const Uses uses = count_uses(grids);
    const std::optional<std::string> wall = wall_among(uses), player = player_among(uses, grids.size());
    if (wall) draft.guesses.push_back({*wall, "wall", "wall"});
    if (player && player != wall) draft.guesses.push_back({*player, "player", "player"});
    for (const auto& [cell, use] : uses) {
        if (cell != wall && cell != player && draft.guesses.size() < most_symbols)
            draft.guesses.push_back({cell, "floor", "floor, until you give it a role"});
    }

    if (!wall) draft.ask("Which symbols are wall? Change each to:", "SYMBOL", "wall");
    if (!player) draft.ask("Which symbol is the player's start? Change it to:", "SYMBOL", "player");
    draft.ask(R"(What must the player get to? No path is checked until you change a symbol to "exit", or to:)",
              "SYMBOL", "goal");
    return draft;
}

}  // namespace

std::optional<Draft> guess_from_text(const std::vector<FoundFile>& files) {
    std::map<std::string, std::vector<TextGrid>> by_extension;
    for (const FoundFile& file : files) {
        if (!has_extension(file.path, {".txt", ".csv", ".map", ".lvl", ".level", ".dat", ".lay"})) continue;
        Findings ignored;
        const SourcePtr source = read_source(file.path, ignored);
        if (std::optional<TextGrid> grid = source ? read_grid(source->text) : std::nullopt)
            by_extension[std::string(extension_of(file.path))].push_back(std::move(*grid));
    }
    if (by_extension.empty()) return std::nullopt;
    const auto& [extension, grids] =
        *std::ranges::max_element(by_extension, {}, [](const auto& each) { return each.second.size(); });
    return draft_for(grids, extension);
}

}  // namespace mazekit::map::init
