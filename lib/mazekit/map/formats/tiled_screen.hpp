#pragma once

#include "mazekit/map/formats/tiled_objects.hpp"

namespace mazekit::map {

/// Where Tiled draws a map's tiles and objects, in pixels, and in what order.
class TiledScreen {
public:
    TiledScreen(const Json& map, const TiledGrid& grid);

    /// As Art::from_tiles.
    [[nodiscard]] const Transform& from_tiles() const { return from_tiles_; }
    /// Where the bottom left corner of a tile's picture goes.
    [[nodiscard]] Corner foot_of(Point tile) const;
    /// Of an object, from its position as it is written.
    [[nodiscard]] Corner position_of(Corner written) const;
    /// What a rectangle of tiles takes in.
    [[nodiscard]] Box area_of(const Box& tiles) const;
    /// Tiles are drawn from the least of these to the greatest.
    [[nodiscard]] std::array<int, 3> turn_of(Point tile) const;

private:
    [[nodiscard]] bool is_shifted(Point tile) const;

    TiledGrid grid_;
    bool is_isometric_;
    bool is_staggered_;
    Point direction_{1, 1};  ///< of drawing
    Transform from_tiles_;
    Corner foot_;      ///< of tile 0, 0, if it is not shifted
    Corner shift_;     ///< of every other row or column
    Corner overhang_;  ///< how far a staggered row or column reaches into the next
};

}  // namespace mazekit::map
