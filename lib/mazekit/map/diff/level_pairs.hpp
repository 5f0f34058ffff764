#pragma once

#include "mazekit/map/diff/edits.hpp"
#include "mazekit/map/diff/old_files.hpp"

namespace mazekit::map {

/// A level, and the file to read it from.
struct LevelInFile {
    LevelFile file;
    std::string name;
};

/// A level's two versions, one of which may be lacking. With neither, it stands for a file that cannot be compared.
struct LevelPair {
    std::string name;  ///< for reports
    std::optional<LevelInFile> before;
    std::optional<LevelInFile> now;
    Edits edits;
};

/// Those that may differ. A level is the same one under another name if it is much alike.
std::vector<LevelPair> pair_levels(const OldFiles& old, const std::vector<LevelFile>& files, unsigned jobs);

}  // namespace mazekit::map
