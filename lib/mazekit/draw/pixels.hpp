#pragma once

#include "mazekit/draw/paint.hpp"

namespace mazekit::draw {

/// A rectangle of a Bitmap, which it does not own.
struct Pixels {
    static Pixels of(const Bitmap& bitmap) { return {bitmap.bytes.data(), bitmap.width, bitmap.height, bitmap.width}; }

    [[nodiscard]] const std::uint8_t* at(std::int64_t x, std::int64_t y) const { return first + 4 * (y * stride + x); }

    const std::uint8_t* first = nullptr;
    int width = 0;
    int height = 0;
    int stride = 0;  ///< in pixels, from one row to the next
};

/// Each new pixel is the average of a box of `step` old ones, by their areas and opacities. The last row and column of
/// boxes end where the old pixels do.
Bitmap shrink(const Pixels& pixels, int width, int height, map::Corner step);

/// Lays a row of pixels, multiplied by a tint, over another.
void blend(std::uint8_t* under, const std::uint8_t* over, int count, map::Colour tint);

}  // namespace mazekit::draw
