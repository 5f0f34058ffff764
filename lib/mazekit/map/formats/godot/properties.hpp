#pragma once

#include "mazekit/map/formats/godot/loader.hpp"

namespace mazekit::map::godot {

/// A value as expressions read it. A file is its `res://` path, and a vector has an `x` and a `y`. Whatever else they
/// cannot hold is `true`.
Json as_property(const Value& value, Loader& loader);

/// The same for a text, which may be a file's uid.
std::string with_path_for_uid(const std::string& text, Loader& loader);

}  // namespace mazekit::map::godot
