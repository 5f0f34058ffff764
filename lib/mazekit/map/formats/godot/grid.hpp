#pragma once

#include "mazekit/map/model/level.hpp"
#include "mazekit/map/model/transform.hpp"

namespace mazekit::map::godot {

/// Where a tile set's cells lie. A level's tiles are those cells, except that staggered ones are put in rows and
/// columns, whichever way Godot numbers them.
struct CellGrid {
    // In Godot's order.
    enum class Outline : std::uint8_t { square, isometric, half_offset, hexagon };
    enum class Layout : std::uint8_t {
        stacked,
        stacked_offset,
        stairs_right,
        stairs_down,
        diamond_right,
        diamond_down
    };

    Outline outline = Outline::square;
    Layout layout = Layout::stacked;
    bool shifts_columns = false;
    Corner size{16, 16};  ///< in pixels

    bool operator==(const CellGrid&) const = default;

    /// In the pixels of its layer.
    [[nodiscard]] Corner centre(Point cell) const;

    [[nodiscard]] Tiling tiling() const;
    [[nodiscard]] Stagger stagger() const { return {shifts_columns, layout == Layout::stacked_offset}; }
    [[nodiscard]] Point tile_of(Point cell) const;
    [[nodiscard]] Point cell_of(Point tile) const;

    /// From a layer's pixels to tiles. Between staggered rows, it is right to a quarter of a tile.
    [[nodiscard]] Transform to_tiles() const;
    /// The tile that holds a point of the layer.
    [[nodiscard]] Point tile_at(Corner pixel) const;
};

}  // namespace mazekit::map::godot
