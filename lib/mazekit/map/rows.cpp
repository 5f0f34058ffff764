#include "mazekit/map/rows.hpp"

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

}  // namespace

std::string_view blanks_of(const Legend& legend) {
    const bool tab_matters = legend.separator == "\t" || (legend.separator.empty() && legend.by_ascii['\t'] != 0);
    return tab_matters ? " " : " \t";
}

std::vector<std::string_view> find_rows(std::string_view text, const Legend& legend) {
    std::vector<std::string_view> rows;
    rows.reserve(64);
    text = without_footer(text, legend);
    for (std::size_t skipped = 0; !text.empty() && rows.size() <= limits::level_side;) {
        const std::string_view line = without_padding(take_until(text, '\n'), legend);
        if (is_comment(line, legend)) continue;
        if (line.empty() && (!legend.pads_rows || rows.empty())) continue;
        if (skipped++ < legend.skip_first) continue;
        rows.push_back(legend.pads_rows ? line : trim(line, blanks_of(legend)));
    }
    return rows;
}

}  // namespace mazekit::map
