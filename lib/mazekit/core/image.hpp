#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mazekit {

/// In pixels.
struct ImageSize {
    int width = 0;
    int height = 0;
};

/// What the header of a PNG, JPEG, GIF, BMP, WebP or SVG file says, an SVG being drawn at 96 pixels to the inch.
/// Nothing for any other file, or one that cannot be read or does not tell.
std::optional<ImageSize> read_image_size(const std::string& path);

/// Rows of pixels from the top. Each is four bytes: red, green, blue and opacity, which is not multiplied in.
struct DecodedImage {
    ImageSize size;
    std::vector<std::uint8_t> bytes;
};

/// A PNG, JPEG, GIF, BMP or WebP file. Nothing for any other, or one that cannot be read, or whose header tells of more
/// than `most_pixels`.
std::optional<DecodedImage> decode_image(const std::string& path, std::size_t most_pixels);

}  // namespace mazekit
