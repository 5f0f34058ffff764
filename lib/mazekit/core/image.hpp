#pragma once

#include <optional>
#include <string>

namespace mazekit {

/// In pixels.
struct ImageSize {
    int width = 0;
    int height = 0;
};

/// What the header of a PNG, JPEG, GIF, BMP, WebP or SVG file says, an SVG being drawn at 96 pixels to the inch.
/// Nothing for any other file, or one that cannot be read or does not tell.
std::optional<ImageSize> read_image_size(const std::string& path);

}  // namespace mazekit
