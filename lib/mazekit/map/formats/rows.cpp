#include "mazekit/map/formats/rows.hpp"

#include <fmt/format.h>

#include "mazekit/core/limits.hpp"

namespace mazekit::map {
namespace {

bool is_comment(std::string_view line, const Legend& legend) {
    return !legend.comment.empty() && (line.starts_with(legend.comment) || trim(line).starts_with(legend.comment));
}

/// A spreadsheet pads rows with empty cells, and saves an empty row as nothing but separators.
std::string_view without_padding(std::string_view line, const Legend& legend) {
    line = trim_end(line, blanks_of(legend));
    if (legend.separator.empty() || legend.by_text.contains("")) return line;
    while (line.ends_with(legend.separator)) line = trim_end(line.substr(0, line.size() - legend.separator.size()));
    return line;
}

std::string_view without_footer(std::string_view text, const Legend& legend) {
    for (std::size_t skipped = 0; !text.empty();) {
        const std::size_t start = text.rfind('\n') + 1;
        const std::string_view line = text.substr(start);
        const bool counts = !without_padding(line, legend).empty() && !is_comment(line, legend);
        if (counts && skipped++ == legend.skip_last) break;
        text = text.substr(0, start == 0 ? 0 : start - 1);
    }
    return text;
}

/// In a collection: it has a wall, and over half of what is not blank is symbols.
bool looks_like_row(std::string_view line, const Legend& legend) {
    std::size_t cells = 0, known = 0;
    bool has_wall = false;
    each_cell(line, legend, [&](std::string_view cell) {
        if (trim(cell).empty()) return true;
        const SymbolId id = symbol_of(cell, legend);
        ++cells;
        known += id != Legend::nothing ? 1 : 0;
        has_wall |= id != Legend::nothing && legend.symbols[id].roles.has(Role::wall);
        return true;
    });
    return has_wall && 2 * known > cells;
}

}  // namespace

RowFinder::RowFinder(std::string_view text, const Legend& legend)
    : rest_(without_footer(text, legend)), legend_(legend) {}

Rows RowFinder::next() {
    Rows rows;
    rows.reserve(64);
    while (!rest_.empty()) {
        const std::string_view line = without_padding(take_until(rest_, '\n'), legend_);
        const bool is_note = is_comment(line, legend_);
        if (!is_note && !line.empty() && skipped_ < legend_.skip_first) {
            ++skipped_;
        } else if (legend_.is_collection && (is_note || !looks_like_row(line, legend_))) {
            if (!rows.empty()) break;
        } else if (!is_note && (!line.empty() || (legend_.pads_rows && !rows.empty())) &&
                   rows.size() <= limits::level_side) {
            rows.push_back(legend_.pads_rows ? line : trim(line, blanks_of(legend_)));
        }
    }
    return rows;
}

std::string why_no_rows(std::string_view text, const Legend& legend) {
    std::size_t comments = 0, others = 0;
    while (!text.empty()) {
        const std::string_view line = without_padding(take_until(text, '\n'), legend);
        if (!line.empty()) ++(is_comment(line, legend) ? comments : others);
    }
    if (others == 0 && comments == 0) return "the level has no rows; draw one";
    if (others > legend.skip_first + legend.skip_last)
        return "the file has no level; a row has a wall in it, and is mostly the legend's symbols";
    if (others == 0) {
        return fmt::format(R"(every line starts with the legend's "comment", {}; draw a level, or use another)",
                           quote(legend.comment));
    }
    std::vector<std::string> skips;
    if (legend.skip_first > 0) skips.push_back(fmt::format(R"("skip_first": {})", legend.skip_first));
    if (legend.skip_last > 0) skips.push_back(fmt::format(R"("skip_last": {})", legend.skip_last));
    return fmt::format("the file has {}, and none is left by the legend's {}; skip fewer, or add what is to be skipped",
                       counted(others, "line"), join(skips, " and "));
}

}  // namespace mazekit::map
