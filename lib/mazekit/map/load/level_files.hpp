#pragma once

#include <string>
#include <utility>
#include <vector>

#include "mazekit/core/walk.hpp"
#include "mazekit/map/model/level.hpp"

namespace mazekit::map {

class Assets;
struct Census;
struct EditorLevel;
struct Format;
class MapCache;

/// Which level files to take, and how to read them.
struct LevelSearch {
    Selection selection;
    std::string legend;              ///< a built-in's name or a file; if empty, each level finds its own
    std::vector<std::string> files;  ///< globs that override the legend's
    bool needs_legend = false;       ///< a folder's maps that have none are passed over
    bool wants_art = false;          ///< for LevelInfo::art
};

struct LevelFile {
    std::string path;
    LegendPtr legend;  ///< null if it has mistakes
    bool named = false;
    const Format* format = nullptr;  ///< null for text
    std::vector<std::string> parts;  ///< the N or Identifier of each FILE#LEVEL that was asked for; none for all
    std::shared_ptr<const std::vector<std::string>> worlds;  ///< the .world files that the search met
    bool wants_art = false;
    SourcePtr contents;               ///< if set, it is read in place of the file
    std::shared_ptr<MapCache> cache;  ///< if set, its legend's maps are read only once, but for those with `contents`

    [[nodiscard]] bool may_hold_several() const;
    [[nodiscard]] bool wants(const LevelInfo& level) const;

    /// Says whether every level that the sink wanted could be read. Throws NotFound for a part that is not there.
    bool read(const LevelSink& sink, Assets& assets, Census& census, Findings& findings) const;
    /// The same, for just the levels that were asked for, each on its own.
    bool read_wanted(const std::function<void(LevelPtr)>& take, Findings& findings) const;

    /// The same for an editor's file, short of applying the legend.
    bool read_editor_levels(const std::function<void(EditorLevel)>& take, Assets& assets, Findings& findings) const;
};

struct LevelFiles {
    std::vector<LevelFile> files;
    std::vector<std::string> worlds;  ///< Tiled's .world files
    std::size_t passed_over = 0;      ///< files with a level's extension that no glob matched
};

/// The path in a level's name, and what follows that from the #.
std::pair<std::string, std::string> split_level_name(const std::string& name);

/// Mistakes in legends are findings. Throws UsageError if there is neither a level nor a finding.
LevelFiles find_levels(const LevelSearch& search, Findings& findings);

/// The rest of the maps of the legend that these share: those in and below its folder or, for a map that is not there,
/// that map's. Its worlds are those that are there too, and those of the search's that no other legend is nearer to.
LevelFiles find_other_maps(const std::vector<LevelFile>& chosen);

}  // namespace mazekit::map
