#pragma once

#include <cstdint>
#include <vector>

#include "mazekit/draw/board.hpp"

namespace mazekit::draw {

/// Paints the moments of one game, in order, as pixels that index a small palette.
class Raster {
public:
    /// Throws UsageError if the board's looks have too many colours.
    explicit Raster(Board board);

    [[nodiscard]] int width() const { return (board_.grid.width() + 1) * tile_; }
    [[nodiscard]] int height() const { return (board_.grid.height() + 2) * tile_; }

    /// Red, green and blue for each index.
    [[nodiscard]] std::vector<std::uint8_t> palette() const;

    /// Row by row; valid until the next call.
    std::vector<std::uint8_t>& paint(const sim::Picture& picture);

private:
    /// A tile's pixels, where 0 leaves what is under it.
    using Stamp = std::vector<std::uint8_t>;

    /// `depth(x, y)` gives how far a point of the tile is inside the shape.
    template <class Depth>
    void fill(Stamp& stamp, std::uint32_t colour, Depth depth);
    Stamp stamp_of(const sim::Look& look);
    Stamp wall_stamp(map::Point at);
    Stamp digit_stamp(char digit);

    /// At a place in tiles.
    void press(const Stamp& stamp, double x, double y, std::vector<std::uint8_t>& pixels) const;

    Board board_;
    int tile_;  ///< in pixels
    std::vector<std::uint32_t> inks_;
    std::vector<Stamp> stamps_;  ///< by look
    std::vector<std::uint8_t> scenery_;
    std::vector<std::uint8_t> frame_;
    std::size_t cleared_ = 0;
};

}  // namespace mazekit::draw
