#include "mazekit/cli/file_kinds.hpp"

#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/report/failure.hpp"

namespace mazekit::cli {
namespace {

using Parts = std::initializer_list<std::string_view>;

bool has_any(std::string_view text, Parts parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

bool starts_with_any(std::string_view text, Parts parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.starts_with(part); });
}

std::string_view first_line(std::string_view text) { return take_until(text, '\n'); }

/// So that JSON is known however it is laid out.
std::string without_blanks(std::string_view text) {
    std::string dense(text);
    std::erase_if(dense, [](char byte) { return contains(std::string_view(" \t\r\n"), byte); });
    return dense;
}

/// What `check --list` prints.
bool is_list_of_files(std::string_view text) {
    const auto is_file_name = [](std::string_view line) {
        const std::size_t dot = line.rfind('.');
        const std::string_view ending = dot == std::string_view::npos || dot == 0 ? "" : line.substr(dot + 1);
        return ending.size() >= 2 &&
               std::ranges::all_of(ending, [](char byte) { return is_alphanumeric_or(byte, ""); });
    };
    const std::vector<std::string> lines = split(text.substr(0, text.rfind('\n')), '\n');
    return std::ranges::all_of(lines, is_file_name);
}

/// Text and Markdown have no header to go by, so they are known by the words that the reports are made of.
bool has_words_of_a_report(std::string_view text) {
    return has_any(first_line(text),
                   {report::failure_words, " could not be played", " pairs of games", " pair of games"}) ||
           starts_with_any(text, {"No resolved ", "No changes", "From the project", "From edits to", "### From "});
}

bool is_text_report(std::string_view text) {
    const bool has_findings = starts_with_any(text, {"::error ", "::warning "}) ||
                              has_any(first_line(text), {": error: ", ": warning: "}) ||
                              has_any(text, {" file: no problems\n", " files: no problems\n"});
    return has_findings || has_words_of_a_report(text) || is_list_of_files(text) ||
           starts_with_any(text, {"level  ", "The node \"", "The decorator \"", "The service \""});
}

bool is_markdown_report(std::string_view text) { return text.starts_with("| level |") || has_words_of_a_report(text); }

bool is_json_report(std::string_view text) {
    const std::string dense = without_blanks(text);
    // A scenario may start with "levels" too.
    const bool has_results = dense.starts_with(R"({"levels":[)") &&
                             has_any(dense, {R"("levels":[])", R"("rates":{)", R"("differences":)", R"("junctions":)"});
    return has_results ||
           starts_with_any(dense, {R"({"diagnostics":[)", R"({"changes":[)", R"({"reached":)", R"({"types":[{"kind")"});
}

bool is_csv_report(std::string_view text) {
    const std::string_view headings = first_line(text);
    return headings == "tool,error" || (headings.starts_with("level,") && has_any(headings, {",games,", ",width,"}));
}

bool is_junit(std::string_view text) { return text.starts_with('<') && has_any(text, {"<testsuite"}); }
bool is_sarif(std::string_view text) {
    return has_any(text, {"sarif"}) && has_any(without_blanks(text), {R"("runs":[)"});
}
bool is_html(std::string_view text) {
    return starts_with_any(lowercase(text.substr(0, 20)), {"<!doctype html", "<html"});
}
bool is_svg(std::string_view text) { return starts_with_any(text, {"<svg", "<?xml"}) && has_any(text, {"<svg"}); }
bool is_gif(std::string_view text) { return text.starts_with("GIF8"); }
bool is_mermaid(std::string_view text) { return text.starts_with("stateDiagram"); }
bool is_trace(std::string_view text) { return text.starts_with(R"({"tick":)"); }
bool is_replay(std::string_view text) { return has_any(without_blanks(text), {R"("format":"mazekit-replay")"}); }
bool is_shard(std::string_view text) { return has_any(without_blanks(text), {R"("format":"mazekit-shard")"}); }

bool is_game_rows(std::string_view text) {
    const std::string_view line = first_line(text);
    return line.starts_with("level,game,") || (line.starts_with(R"({"level":)") && has_any(line, {R"("game":)"}));
}

/// A level is drawn two columns to a tile, with only a wall, a mark or a space between tiles. That tells a drawing from
/// a level that is itself written in box characters.
bool is_row_of_a_drawing(std::string_view line) {
    for (bool is_tile = true; !line.empty(); is_tile = !is_tile) {
        const std::string_view glyph = first_grapheme(line);
        if (!is_tile && glyph != " " && glyph != "─" && glyph != "!") return false;
        line.remove_prefix(glyph.size());
    }
    return true;
}

bool is_drawing(std::string_view text) {
    if (has_any(text, {"\n├─ ", "\n└─ ", "\n   ◆ ", "\n│  ◆ ", "\n   ○ "})) return true;  // a tree's outline
    std::vector<std::string> rows = split(valid_utf8(text.substr(0, text.rfind('\n'))), '\n');
    std::erase_if(rows, [](const std::string& row) { return !has_any(row, {"─", "│", "▪", "·"}); });
    return !rows.empty() && std::ranges::all_of(rows, is_row_of_a_drawing);
}

bool is_flat_project(std::string_view text) {
    return text.starts_with("{\n  \"") &&
           has_any(text, {"\n  \"nodes\": [", "\n  \"decorators\": [", "\n  \"services\": ["}) &&
           !has_any(text, {"\n  \"type\": "});
}

/// Resolving gives every node a list of properties, where the editor saves one only for values that were set.
bool is_resolved_tree(std::string_view text) {
    const auto count = [&](std::string_view part) {
        std::size_t found = 0;
        for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++found;
        return found;
    };
    // Only whole items count, and the start of a long file ends within one.
    if (!text.ends_with("\n}\n") && !text.ends_with("\n}")) text = text.substr(0, text.rfind("\t\"type\": "));
    return text.starts_with("{\n\t\"") && count("\t\"type\": ") > 0 &&
           count("\t\"properties\": [") >= count("\t\"type\": ");
}

}  // namespace

namespace kinds {
const FileKind drawing{"a drawing", is_drawing};
const FileKind svg{"an SVG", is_svg};
const FileKind gif{"a GIF", is_gif};
const FileKind mermaid{"a Mermaid diagram", is_mermaid};
const FileKind page{"an HTML page", is_html};
const FileKind flat_project{"a flattened project", is_flat_project};
const FileKind resolved_tree{"a resolved tree", is_resolved_tree};
const FileKind replay{"a replay", is_replay};
const FileKind trace{"a trace", is_trace};
const FileKind game_rows{"a file of games", is_game_rows};
const FileKind source{"this command's work", [](std::string_view /*start*/) { return false; }};
}  // namespace kinds

const std::vector<FileKind>& report_kinds() {
    static const std::vector<FileKind> all{
        {"a JUnit report", is_junit, "junit", {".xml"}},
        {"an HTML report", is_html, "html", {".html", ".htm"}},
        {"a shard", is_shard, "shard", {".json"}},
        {"a JSON report", is_json_report, "json", {".json"}},
        {"a SARIF report", is_sarif, "sarif", {".sarif", ".json"}},
        {"a CSV report", is_csv_report, "csv", {".csv"}},
        {"a text report", is_text_report, "text", {".txt"}},
        {"a text report", is_text_report, "github", {".txt"}},
        {"a Markdown report", is_markdown_report, "markdown", {".md", ".markdown"}},
    };
    return all;
}

const FileKind* report_kind(std::string_view format) {
    const std::optional<std::size_t> found =
        index_of(report_kinds(), format.empty() ? "text" : format, &FileKind::format);
    return found ? &report_kinds()[*found] : nullptr;
}

}  // namespace mazekit::cli
