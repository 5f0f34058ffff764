#pragma once

#include "mazekit/map/formats/assets.hpp"

namespace mazekit::map {

/// The classes of a Tiled project, for the maps of one folder.
struct TiledClasses {
    /// Those of the nearest .tiled-project in or above the folder, or none.
    static std::shared_ptr<const TiledClasses> above(const std::string& folder, Assets& assets, Findings& findings);

    /// The class's default properties with `own` laid over them.
    [[nodiscard]] Json with_defaults(const std::string& name, const Json& own) const;

    struct Class {
        Json members;  ///< as the project lists them
        Json defaults;
    };

    std::string path;
    std::string folder;      ///< the maps', from which each `file` property is given
    bool has_paths = false;  ///< some default is a path
    std::map<std::string, Class> by_name;
};

/// `over`'s properties, and those of `base` that it does not set, member by member.
Json overlay(const Json& base, const Json& over);

/// Tiled calls it "type" or "class", by its version.
const std::string& class_of(const Json& holder);

/// Reads the custom properties of the parts of one Tiled file, and checks the files that they name.
struct TiledProperties {
    const Document& document;
    const TiledClasses& classes;
    Assets* assets;  ///< null to check nothing
    Findings& findings;
    std::vector<std::pair<std::string, Json>> references;  ///< each object property met so far, with its value
    bool has_paths = false;                                ///< some `file` property that was met names one

    /// An object of plain values, whose paths start from the classes' folder. Throws BadMap.
    Json read(const Json& holder);

private:
    Json read_list(const Json::Array& properties, std::size_t depth);
    Json read_value(const Json& property, const Json& value, std::size_t depth);
};

}  // namespace mazekit::map
