#pragma once

#include "mazekit/map/formats/godot/loader.hpp"

namespace mazekit::map::godot {

/// What can be told of a GDScript without running it. It includes what the scripts that it extends declare.
struct Script {
    std::string class_name;  ///< its own
    Json exports;            ///< the `@export` variables whose defaults are literals
    Json literals;           ///< those, and its other constants and variables that are set to literals
};

using ScriptPtr = std::shared_ptr<const Script>;

/// Empty for a script that cannot be read, or is in another language. `path` is in the project.
ScriptPtr load_script(const std::string& path, Loader& loader);
/// The same for a node's `script`, which may be in the scene itself.
ScriptPtr load_script(const Value& use, Loader& loader);

}  // namespace mazekit::map::godot
