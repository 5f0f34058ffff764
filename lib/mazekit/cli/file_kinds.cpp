#include "mazekit/cli/file_kinds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "mazekit/core/document.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::cli {
namespace {

using namespace std::string_view_literals;

constexpr Mark html_mark{"<!DOCTYPE html>\n", "<!-- Written by mazekit -->\n"};
constexpr Mark text_mark{.text = "\nWritten by mazekit.\n", .shows = true};
constexpr Mark gif_mark{.text = "\x21\xFE\x12Written by mazekit\0"sv, .closing = ";"};  // a comment of 18 bytes
/// A chunk of 26 bytes with its checksum, before the one that ends the file.
constexpr Mark png_mark{.text = "\0\0\0\x1AtEXtComment\0Written by mazekit\xB2\x13\x17\xC4"sv,
                        .closing = "\0\0\0\0IEND\xAE\x42\x60\x82"sv};
/// An engine may refuse a key that it does not know, but no reader of JSON minds blanks after the last brace.
constexpr Mark blank_mark{.text = " \t \t\t \t ", .closing = "\n"};

/// However the JSON is laid out.
bool starts_with_format(std::string_view text, std::string_view format) {
    std::string start(text.substr(0, 100));
    std::erase_if(start, [](char byte) { return contains(" \t\n"sv, byte); });
    return start.starts_with(fmt::format(R"({{"format":"{}")", format));
}

/// The last line of every `check`, `test` and `verify`.
bool ends_with_summary(std::string_view text) {
    if (!text.ends_with('\n')) return false;
    text.remove_suffix(1);
    std::string line(text.substr(text.rfind('\n') + 1));
    std::erase_if(line, [](char byte) { return contains("0123456789,s"sv, byte); });  // numbers and plurals
    return line == " file: no problem" || line == " file:  error  warning";
}

/// The names in the first line of a CSV or of JSON Lines, each with a comma after it.
std::string columns_of(std::string_view text) {
    const std::string line(take_until(text, '\n'));
    if (!line.starts_with('{')) return line + ',';
    const Json row = parse_json(line).value_or(Json());
    return join(collect(row.members(), &Json::Member::key), ",") + ',';
}

bool is_game_rows(std::string_view text) { return columns_of(text).starts_with("level,game,seed,outcome,"); }

bool is_csv_report(std::string_view text) {
    const std::string columns = columns_of(text);
    const auto has = [&](std::string_view run) { return columns.find(run) != std::string::npos; };
    if (columns == "tool,error,") return text.find("; the command was: ") != std::string_view::npos;
    if (columns.starts_with("level,measure,games,a,b,diff,low,high,p,verdict,")) return true;
    if (columns.starts_with("level,width,height,") && has(",junctions,dead_ends,deepest_dead_end,")) return true;
    const auto is_first_outcome = [&](const std::string& name) {
        return has(fmt::format(",games,{0},{0}_rate,{0}_rate.low,{0}_rate.high,", name));
    };
    return columns.starts_with("level,") && std::ranges::any_of(split(columns, ','), is_first_outcome);
}

}  // namespace

bool FileKind::recognises(std::string_view text) const {
    if (is_known_unmarked && is_known_unmarked(text)) return true;
    if (mark.text.empty()) return false;
    if (mark.opening) return text.starts_with(std::string(*mark.opening).append(mark.text));
    return text.ends_with(std::string(mark.text).append(mark.closing));
}

std::string FileKind::marked(std::string_view bytes) const {
    if (mark.text.empty() || recognises(bytes)) return std::string(bytes);
    assert(bytes.starts_with(mark.opening.value_or("")) && bytes.ends_with(mark.closing));
    std::string text;
    text.reserve(bytes.size() + mark.text.size());
    text.append(bytes).insert(mark.opening ? mark.opening->size() : bytes.size() - mark.closing.size(), mark.text);
    return text;
}

namespace kinds {
const FileKind drawing{"a drawing", text_mark};
const FileKind svg{"an SVG", {"<svg ", "data-written-by=\"mazekit\" "}};
const FileKind png{"a PNG", png_mark};
const FileKind gif{"a GIF", gif_mark};
const FileKind mermaid{"a Mermaid diagram", {"stateDiagram-v2\n", "    %% Written by mazekit\n"}};
const FileKind page{"an HTML page", html_mark};
const FileKind flat_project{"a flattened project", blank_mark};
const FileKind resolved_tree{"a resolved tree", blank_mark};
const FileKind brain{"a compiled brain", {}, [](auto text) { return text.starts_with("mazekit brain\n"); }};
const FileKind replay{"a replay", {}, [](auto text) { return starts_with_format(text, "mazekit-replay"); }};
const FileKind game_rows{"a file of games", {}, is_game_rows};
const FileKind path_list{"a report", {}, [](std::string_view text) { return report_kind("text")->recognises(text); }};
const FileKind source{"a file"};

FileKind trace(std::string_view row) {
    return {"a trace", {}, [keys = columns_of(row)](auto text) { return columns_of(text) == keys; }};
}
}  // namespace kinds

const std::vector<FileKind>& report_kinds() {
    static const std::vector<FileKind> all{
        {"a JUnit report",
         {"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", "<!-- Written by mazekit -->\n"},
         nullptr,
         "junit",
         {".xml"}},
        {"an HTML report", html_mark, nullptr, "html", {".html", ".htm"}},
        {"a shard", {}, [](auto text) { return starts_with_format(text, "mazekit-shard"); }, "shard", {".json"}},
        {"a JSON report", {"{", "\n  \"written_by\": \"mazekit\","}, nullptr, "json", {".json"}},
        {"a SARIF report",
         {"{", "\n  \"properties\": {\"written_by\": \"mazekit\"},"},
         nullptr,
         "sarif",
         {".sarif", ".json"}},
        {"a CSV report", {}, is_csv_report, "csv", {".csv"}},
        {"a text report", text_mark, ends_with_summary, "text", {".txt"}},
        {"a text report", text_mark, ends_with_summary, "github", {".txt"}},
        {"a Markdown report", {"", "<!-- Written by mazekit -->\n\n"}, nullptr, "markdown", {".md", ".markdown"}},
    };
    return all;
}

const FileKind* report_kind(std::string_view format) {
    const std::optional<std::size_t> found =
        index_of(report_kinds(), format.empty() ? "text" : format, &FileKind::format);
    return found ? &report_kinds()[*found] : nullptr;
}

}  // namespace mazekit::cli
