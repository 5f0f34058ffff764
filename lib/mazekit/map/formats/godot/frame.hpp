#pragma once

#include "mazekit/map/formats/godot/tile_layers.hpp"

namespace mazekit::map::godot {

/// The grid that a level is laid on: that of the layer with the most tiles that collide. It stays upright, however
/// that layer is turned.
class Frame {
public:
    explicit Frame(const std::vector<TileLayer>& layers);

    /// Gives a level its tiling and its tiles' size.
    void describe(LevelInfo& level) const;

    /// From the scene's pixels. A shape that is no larger than a staggered tile becomes the tile that it is on.
    [[nodiscard]] Shape in_tiles(const Shape& shape) const;
    [[nodiscard]] Corner step_in_tiles(Corner step) const { return to_tiles_.turned(step); }
    /// To the scene's pixels, as Art::from_tiles is.
    [[nodiscard]] Transform from_tiles() const;

    /// How far a layer's tiles are from the frame's, if they are the same but for that.
    [[nodiscard]] std::optional<Corner> shift_of(const TileLayer& layer) const;

private:
    CellGrid grid_;
    Transform to_scene_;  ///< from the grid's own pixels
    Transform to_tiles_;  ///< from the scene's
};

/// Without what rounding has added to whole tiles, or to simple parts of one.
Corner tidied(Corner tiles);
Shape tidied(Shape shape);

}  // namespace mazekit::map::godot
