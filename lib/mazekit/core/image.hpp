#pragma once

#include <optional>
#include <string>

namespace mazekit {

/// In pixels.
struct ImageSize {
    int width = 0;
    int height = 0;
};

/// What the header of a PNG, JPEG, GIF or BMP file says. Nothing for any other file, or one that cannot be read.
std::optional<ImageSize> read_image_size(const std::string& path);

}  // namespace mazekit
