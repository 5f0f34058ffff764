#pragma once

#include "mazekit/map/formats/godot/cells.hpp"
#include "mazekit/map/formats/godot/grid.hpp"
#include "mazekit/map/formats/godot/loader.hpp"

namespace mazekit::map::godot {

struct TileSet {
    struct Tile {
        Traits traits;
        std::vector<Shape> collision;  ///< in pixels from its cell's centre
        bool is_in_image = true;
    };

    CellGrid grid;
    std::map<int, std::string> source_names;
    std::map<TileId, Tile> tiles;
    std::map<TileId, Value> scenes;            ///< the tiles that are scenes, each with its `ExtResource`
    std::map<int, std::uint16_t> old_sources;  ///< by the ids that Godot 3 gave its tiles
    const Section* resource = nullptr;
    std::map<int, const Section*> atlases;  ///< by source

    /// Why a cell cannot have that tile, or "" if it can.
    [[nodiscard]] std::string problem_with(TileId id) const;
};

using TileSetPtr = std::shared_ptr<const TileSet>;

/// Null if the value names none, or one that is binary or, with a finding, cannot be read. Throws BadMap.
TileSetPtr load_tile_set(const Value& use, Loader& loader);

}  // namespace mazekit::map::godot
