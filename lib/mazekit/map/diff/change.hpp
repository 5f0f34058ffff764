#pragma once

#include <array>
#include <string>
#include <vector>

#include "mazekit/map/model/traits.hpp"

namespace mazekit::map {

/// One thing that differs between two versions of some levels.
struct Change {
    /// The edits come first, and then what follows from them for the player.
    enum class Kind : std::uint8_t { level, size, layer, tiles, object, tileset, legend, gained, lost, way, gone };
    static constexpr std::array<std::string_view, 11> kind_names{"level",      "size",    "layer",       "tiles",
                                                                 "object",     "tileset", "legend",      "reach-gained",
                                                                 "reach-lost", "way",     "finding-gone"};

    Kind kind = Kind::level;
    std::string text;
    std::vector<Box> boxes;  ///< where it is, in the level's tiles as they are now
    std::string level;       ///< its name now, or the file's path if it is of no level

    [[nodiscard]] bool is_edit() const { return kind < Kind::gained; }
};

}  // namespace mazekit::map
