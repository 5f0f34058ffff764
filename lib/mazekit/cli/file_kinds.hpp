#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mazekit::cli {

/// Text that shows that we wrote a file. It follows the file's `opening` or, with none, comes before its `closing`.
struct Mark {
    std::optional<std::string_view> opening;
    std::string_view text;
    std::string_view closing;
    bool shows = false;  ///< if a reader would see it, it is left out of what goes to stdout
};

/// A kind of file that a command writes. Without --force, an output replaces only a file that is proved to be of its
/// own kind, so that `--report level*.txt` costs no level.
struct FileKind {
    std::string_view noun;  ///< for messages: "a replay"
    Mark mark;
    std::function<bool(std::string_view text)> is_known_unmarked;  ///< by what its format has anyway; may be null
    std::string_view format;                                       ///< a report's --format; empty for any other file
    std::vector<std::string_view> endings;                         ///< those that fit a report's name, the usual first

    [[nodiscard]] bool is_report() const { return !format.empty(); }
    [[nodiscard]] bool recognises(std::string_view text) const;      ///< the middle of a long text may be left out
    [[nodiscard]] std::string marked(std::string_view bytes) const;  ///< with the mark, if it needs one
};

namespace kinds {
extern const FileKind drawing, svg, png, gif, mermaid, page;
extern const FileKind flat_project, resolved_tree, brain, replay, game_rows;
/// Scripts read each line as a path, so it has no mark. It replaces only a text report, such as a failed run leaves.
extern const FileKind path_list;
/// What people also write by hand and has no room for a mark, so that a file cannot be told from their work.
extern const FileKind source;
/// One whose rows have the keys of this row.
FileKind trace(std::string_view row);
}  // namespace kinds

/// Every kind of report. Besides those of --format, there are "html" and "shard".
const std::vector<FileKind>& report_kinds();

/// Null if there is no such format. The empty one is text.
const FileKind* report_kind(std::string_view format);

}  // namespace mazekit::cli
