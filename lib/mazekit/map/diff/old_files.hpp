#pragma once

#include "mazekit/map/diff/earlier.hpp"
#include "mazekit/map/load/level_files.hpp"

namespace mazekit::map {

/// The earlier version of some level files.
struct OldFiles {
    std::vector<LevelFile> files;
    std::string root;  ///< what stands for `new_root` in their paths
    std::string new_root;
    Findings findings;         ///< in their legends
    bool is_in_place = false;  ///< they are today's files, of which those that have changed have their old `contents`

    /// What a path or a level's name of theirs would be among today's, as real_name() gives it.
    [[nodiscard]] std::string as_now(const std::string& name) const;
    /// Where one of today's files would be in a copy.
    [[nodiscard]] std::string as_before(const std::string& path) const;
};

/// A path or a level's name, spelled in just one way.
std::string real_name(const std::string& name);

/// Nothing if more may have changed than what is in maps that stand by themselves. That can be told only once they
/// have been read: see has_only_maps_changed().
std::optional<OldFiles> old_files_in_place(const std::vector<LevelFile>& files, const Earlier& earlier, unsigned jobs);

/// Whether those of the files that have been `read` which are not among the maps are as they were.
bool has_only_maps_changed(const OldFiles& old, const Earlier& earlier, const std::vector<std::string>& read);

/// From a copy of them all. Maps that had no legend get the one that they have now, so that their faults are old ones.
OldFiles old_files_in_copy(const LevelSearch& search, const std::vector<LevelFile>& files, const Earlier& earlier);

}  // namespace mazekit::map
