#pragma once

#include <cstdint>
#include <vector>

#include "mazekit/map/grid.hpp"
#include "mazekit/sim/match.hpp"

namespace mazekit::draw {

/// Paints the moments of one game, in order, as pixels that index a small palette.
class Raster {
public:
    /// Throws UsageError for a level of more than 512 tiles a side.
    explicit Raster(map::Grid grid);

    [[nodiscard]] int width() const { return (grid_.width() + 1) * tile_; }
    [[nodiscard]] int height() const { return (grid_.height() + 2) * tile_; }

    /// Red, green and blue for each index.
    static std::vector<std::uint8_t> palette();

    /// Row by row; valid until the next call. `phase` moves the player's mouth.
    std::vector<std::uint8_t>& paint(const sim::Picture& picture, std::int64_t phase);

private:
    /// Paints round a point, in tiles. `inside(x, y)` gives how far an offset from it is inside the shape.
    template <class Shape>
    void fill(std::vector<std::uint8_t>& pixels, double x, double y, int ink, Shape inside) const;

    void paint_tile(map::Tile tile, bool with_food);
    void paint_sprite(const sim::Picture::Sprite& sprite, std::size_t actor, std::int64_t phase);
    void paint_status(const sim::Picture& picture);

    map::Grid grid_;
    int tile_;  ///< in pixels
    std::vector<std::uint8_t> scenery_;
    std::vector<std::uint8_t> frame_;
    std::size_t taken_ = 0;
};

}  // namespace mazekit::draw
