#pragma once

#include "mazekit/map/formats/godot/loader.hpp"

namespace mazekit::map::godot {

struct Texture {
    std::string path;            ///< of its image in the project; empty if it has none
    std::optional<Corner> size;  ///< in pixels, if that can be told
    Corner origin;               ///< where its top left is in the image
    std::optional<Box> painted;  ///< the part of it that is not a margin, for one that is cut from an atlas
    double scale = 1;            ///< how many of its pixels one of the file's becomes

    [[nodiscard]] bool is_whole_image() const { return !path.empty() && size && !painted && scale == 1; }
};

/// `use` may name an image, or a resource that wraps or stands for one.
Texture read_texture(const Value& use, Loader& loader);

}  // namespace mazekit::map::godot
