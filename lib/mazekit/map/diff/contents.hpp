#pragma once

#include <unordered_map>

#include "mazekit/map/formats/editor_level.hpp"
#include "mazekit/map/load/level_files.hpp"

namespace mazekit::map {

/// All that an editor has put in a level, whatever a legend makes of it, and however its file stores it.
struct Contents : LevelInfo {
    /// Stands for a tile of a tileset with its flips, or a text's symbol. It is the same in any file.
    using Look = std::uint64_t;

    struct Cell {
        Point at;  ///< as the editor numbers tiles
        Look look = 0;
    };

    struct Meaning {
        std::string name;  ///< such as `tile 5 of "stone"`, or a text's symbol
        Traits traits;
        std::vector<Shape> shapes;  ///< if it collides
    };

    struct Layer {
        std::string name;
        Traits traits;            ///< what it hands down to its tiles
        std::vector<Cell> cells;  ///< in reading order
        std::unordered_map<Look, Meaning> meanings;
    };

    int width = 0;
    int height = 0;
    std::vector<Layer> layers;
    std::vector<EditorObject> objects;

    /// Whether its size is set in the editor, and does not just follow from its tiles.
    [[nodiscard]] bool has_own_size() const { return origin == Point() && !project; }
};

/// In the order of a page.
inline bool is_before(Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); }

/// The file's levels. Nothing if any of them cannot be read.
std::optional<std::vector<Contents>> read_contents(const LevelFile& file, Assets& assets);

}  // namespace mazekit::map
