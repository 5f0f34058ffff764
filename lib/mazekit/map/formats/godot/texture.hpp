#pragma once

#include "mazekit/map/formats/godot/loader.hpp"

namespace mazekit::map::godot {

struct Texture {
    std::string path;            ///< of its image in the project; empty if it has none
    std::optional<Corner> size;  ///< in pixels, if that can be told
};

/// `use` may name an image, or a resource that wraps or stands for one.
Texture read_texture(const Value& use, Loader& loader);

}  // namespace mazekit::map::godot
