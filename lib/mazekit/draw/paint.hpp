#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mazekit/map/model/art.hpp"

namespace mazekit::draw {

/// Rows of pixels from the top. Each is four bytes: red, green, blue and opacity, which is not multiplied in.
struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> bytes;
};

/// The art's whole area, at `scale` times its size, which is at most 1. An image that is missing, damaged or past the
/// limit on size is hatched. Each side is rounded up. Throws UsageError if that makes more than limits::painted_pixels.
Bitmap paint(const map::Art& art, double scale);

std::string encode_png(const Bitmap& bitmap);

}  // namespace mazekit::draw
