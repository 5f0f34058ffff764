#pragma once

#include "mazekit/map/formats/editor_level.hpp"
#include "mazekit/map/formats/godot/tile_layers.hpp"

namespace mazekit::map::godot {

/// Numbers the kinds of cell in a layer, from 1. It outlasts the layer.
class Palette {
public:
    struct Entry {
        TraitsPtr traits;  ///< null for a scene, or a tile that is unknown
        Flips flips;
        std::uint32_t variant = 0;
        std::vector<Shape> shapes;  ///< its collision polygons or else its outline, in pixels from its centre
    };

    explicit Palette(const TileLayer& layer);

    std::uint32_t number_of(const Cell& cell);

    [[nodiscard]] const Entry& entry(std::uint32_t number) const { return entries_[number - 1]; }
    [[nodiscard]] TileKind kind_of(std::uint32_t number) const;
    /// Its shapes in tiles, if its corner were at `at`.
    [[nodiscard]] std::vector<Shape> in_tiles(std::uint32_t number, Corner at) const;

private:
    TileSetPtr tile_set_;
    std::string name_;
    bool is_visible_;
    bool collides_;
    std::map<std::tuple<TileId, bool, bool, bool>, std::uint32_t> numbers_;
    std::vector<Entry> entries_;
};

}  // namespace mazekit::map::godot
