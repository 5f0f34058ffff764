#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "mazekit/runtime/api.hpp"

namespace mazekit {

class Findings;

/// A file's text: valid UTF-8 with LF line ends and no byte-order mark.
struct Source {
    std::string path;
    std::string text;
    std::size_t first_line = 1;  ///< above 1 for one line of a file that is streamed
    /// Set for text that a program made, whose lines are not the file's. It names the part that is at an offset.
    std::function<std::string(std::size_t)> name_part;
    bool had_byte_order_mark = false;
};

using SourcePtr = std::shared_ptr<const Source>;

/// A level, and maybe a tile of it as its editor numbers them.
struct LevelSpot {
    std::string level;
    std::optional<std::pair<int, int>> tile;
    std::string words;  ///< what a message says of this, where the line and column do not show it
    std::string moves;  ///< the player's way there, if that is what a finding is about
    std::string thing;  ///< what is there, as its legend calls it, if the spot is a thing's
    std::string id;     ///< that thing's, in its editor
};

/// A place as a person reads it. Lines and columns count from 1, and columns count characters.
struct Location {
    std::string file;
    std::size_t line = 1;
    std::size_t column = 1;
    std::string excerpt;    ///< the line, or the part of a long one around the column
    std::size_t caret = 0;  ///< the column's byte offset in the excerpt
    std::string part;       ///< what stands in for the line and column; see Source::name_part
    std::shared_ptr<const LevelSpot> in_level;
};

/// A place that is cheap to keep. It is turned into a Location only when there is something to say.
struct MAZEKIT_API Spot {
    SourcePtr source;
    std::size_t offset = 0;
    std::size_t padding = 0;  ///< columns past the end of the line, for a tile that was left out there
    std::shared_ptr<const LevelSpot> in_level;

    [[nodiscard]] Location locate() const;

    /// "file:line".
    [[nodiscard]] std::string brief() const;
};

/// Gives the lines of many spots without counting through a file anew for each.
class MAZEKIT_API LineCounter {
public:
    std::size_t line_of(const Spot& spot);

private:
    std::map<SourcePtr, std::vector<std::size_t>> line_ends_;
};

/// The first line of a file, for a finding about the whole of it.
MAZEKIT_API Spot whole_file(std::string path);

/// Null, with a finding, if the bytes are not UTF-8.
MAZEKIT_API SourcePtr make_source(std::string path, std::string bytes, Findings& findings, std::size_t first_line = 1);

/// Null, with a finding, if the file cannot be read, is too large, is not UTF-8 or holds a merge conflict.
MAZEKIT_API SourcePtr read_source(const std::string& path, Findings& findings);

/// For a guess at what a file is, so it may hold a merge conflict. Null if it is no file, or cannot be read as text.
MAZEKIT_API SourcePtr peek_source(const std::string& path);

}  // namespace mazekit
