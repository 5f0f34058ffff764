#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazekit/core/walk.hpp"
#include "mazekit/map/level.hpp"

namespace mazekit::map {

/// Which level files to take, and how to read them.
struct LevelSearch {
    Selection selection;
    std::string legend;              ///< a built-in's name or a file; if empty, each level finds its own
    std::vector<std::string> files;  ///< globs that override the legend's
};

struct LevelFile {
    std::string path;
    LegendPtr legend;  ///< null if it has mistakes
    bool named = false;

    [[nodiscard]] std::optional<Level> read(Findings& findings) const;
};

struct LevelFiles {
    std::vector<LevelFile> files;
    std::size_t passed_over = 0;  ///< files with a level's extension that no glob matched
};

/// Mistakes in legends are findings. Throws UsageError if there is neither a level nor a finding.
LevelFiles find_levels(const LevelSearch& search, Findings& findings);

}  // namespace mazekit::map
