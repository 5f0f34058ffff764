#pragma once

#include "mazekit/map/formats/godot/project.hpp"

namespace mazekit::map::godot {

/// Follows what one scene or resource refers to. What it gives lasts as long as its assets do.
class Loader {
public:
    /// Throws BadMap for a file that is no scene or resource. Each file that it names and that is not there is a
    /// finding.
    void check(const File& file);

    /// The path in the project of the file that an `ExtResource` names.
    [[nodiscard]] const std::string& path_of(const Value& use);
    /// The same for a path that is written in a file, which may be a `uid://`. Empty for a uid that no file has.
    [[nodiscard]] std::string path_of(const std::string& written, const Source& in) const;
    [[nodiscard]] std::string on_disk(const std::string& path) const;

    /// The text scene or resource that an `ExtResource` names. Null if it is of another kind or, with a finding, if it
    /// cannot be read.
    const File* file(const Value& use);
    /// The properties of the resource that a value names. Null as above, or if the value names none.
    const Section* resource(const Value& use);
    /// That resource's class, such as "CircleShape2D". It must be one that can be read.
    std::string type_of(const Value& use);

    [[nodiscard]] bool has_legend() const { return assets.legend->symbols.size() > 1; }

    const Project& project;
    Assets& assets;
    Findings& findings;
    bool is_whole = true;  ///< all that was asked for could be read

    // By their `ext_resource`.
    std::map<const Section*, std::string> paths;
    std::map<const Section*, const File*> files;

private:
    const std::string& path_of(const Section& declaration);
};

}  // namespace mazekit::map::godot
