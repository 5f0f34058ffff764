#pragma once

#include "mazekit/map/formats/assets.hpp"
#include "mazekit/map/formats/editor_level.hpp"

namespace mazekit::map {

/// An editor's kind of level file. Each has a reader in this folder, and a row in formats.cpp. A file of none is text.
struct Format {
    std::vector<std::string> extensions;       ///< of its maps, which a folder is searched for
    std::vector<std::string> part_extensions;  ///< of its other files, which are read only if they are named
    bool holds_several_levels = false;

    /// Hands on each level that can be read, and says whether they all could.
    bool (*read)(const SourcePtr& source, Assets& assets, const TakeEditorLevel& take, Findings& findings);

    // These may be null.
    bool (*recognises)(std::string_view text) = nullptr;    ///< for a file whose name does not tell, such as a *.json
    bool (*is_ignored)(const std::string& path) = nullptr;  ///< by its editor, and so by a search of its folder
    std::string (*project_of)(const std::string& path) = nullptr;  ///< the file that it is read as a part of, or ""
};

/// Null for text. A file whose name does not tell is looked into if it is JSON or XML, or if `expects_map`.
const Format* format_of(const std::string& path, bool expects_map);

/// Those of every format's maps.
const std::vector<std::string>& map_extensions();
/// For a path or a glob.
bool has_map_extension(const std::string& path);
bool is_ignored(const std::string& path);

/// Reads a Godot scene, and applies the rules that need no legend. It gives a level if the scene is one, and says
/// whether all that it needs could be read. A resource is checked, and gives no level.
bool read_godot(const SourcePtr& source, Assets& assets, const TakeEditorLevel& take, Findings& findings);

/// Whether a .gdignore hides the file from its project.
bool is_hidden_from_godot(const std::string& path);

/// Reads a Tiled map, and applies the rules that need no legend. It gives the level, and true, unless the map or one of
/// its tilesets or templates cannot be read. A tileset or a template by itself is checked, and gives no level.
bool read_tiled(const SourcePtr& source, Assets& assets, const TakeEditorLevel& take, Findings& findings);

bool looks_like_tiled(std::string_view text);

/// Reads an LDtk project, and applies the rules that need no legend. It gives each level that can be read, and says
/// whether they all could.
bool read_ldtk(const SourcePtr& source, Assets& assets, const TakeEditorLevel& take, Findings& findings);

bool looks_like_ldtk(std::string_view text);

/// LDtk keeps the levels of NAME.ldtk in the folder NAME.
std::string ldtk_project_of(const std::string& path);

/// LDtk keeps each in a folder that is named for its time.
bool is_ldtk_backup(const std::string& path);

}  // namespace mazekit::map
