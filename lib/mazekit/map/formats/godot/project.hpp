#pragma once

#include "mazekit/map/formats/assets.hpp"
#include "mazekit/map/formats/godot/text.hpp"

namespace mazekit::map::godot {

inline constexpr std::string_view project_prefix = "res://";

/// A folder with a project.godot. Paths in it are as they follow `res://`.
class Project {
public:
    /// The one that a file is in. Null, with a finding, if there is none or it cannot be read.
    static std::shared_ptr<const Project> of(const SourcePtr& source, Assets& assets, Findings& findings);

    /// Throws BadMap.
    explicit Project(const SourcePtr& source);

    /// The file that has a `uid://`, or "". It is likely to be `written`, which spares a search.
    [[nodiscard]] std::string path_of(const std::string& uid, const std::string& written, Assets& assets) const;
    /// The script that has a `class_name`, or "".
    [[nodiscard]] std::string script_of(const std::string& class_name, Assets& assets) const;

    const std::string folder;
    /// project.godot. The setting physics/2d/default_gravity is `settings["physics"]["2d/default_gravity"]`.
    const File settings;
};

}  // namespace mazekit::map::godot
