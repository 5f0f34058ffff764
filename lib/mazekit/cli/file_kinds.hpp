#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mazekit::cli {

/// A kind of file that a command writes. Without --force, an output replaces only a file of its own kind, so that
/// `--report level*.txt` costs no level.
struct FileKind {
    std::string_view noun;                       ///< for messages: "a replay"
    bool (*recognises)(std::string_view start);  ///< by the first 64 KiB of a file
    std::string_view format;                     ///< a report's --format; empty for what is not a report
    std::vector<std::string_view> endings;       ///< those that fit a report's name, the usual one first

    [[nodiscard]] bool is_report() const { return !format.empty(); }
};

namespace kinds {
extern const FileKind drawing, svg, gif, mermaid, page;
extern const FileKind flat_project, resolved_tree, replay, trace, game_rows;
/// What people also write by hand, so that a file cannot be told from their work.
extern const FileKind source;
}  // namespace kinds

/// Every kind of report. Besides those of --format, there are "html" and "shard".
const std::vector<FileKind>& report_kinds();

/// Null if there is no such format. The empty one is text.
const FileKind* report_kind(std::string_view format);

}  // namespace mazekit::cli
