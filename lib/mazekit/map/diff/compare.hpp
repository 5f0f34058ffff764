#pragma once

#include "mazekit/map/checks/files.hpp"
#include "mazekit/map/diff/level_pairs.hpp"

namespace mazekit::map {

struct ComparisonRequest {
    LevelSearch search;  ///< for today's levels
    Earlier earlier;
    bool wants_changes = true;  ///< or else only the new findings
    unsigned jobs = 1;
    Effort effort;
};

struct Comparison {
    LevelFiles files;  ///< today's
    Omissions omissions;
    std::vector<Change> changes;   ///< level by level
    std::vector<LevelPair> pairs;  ///< the levels that may differ
    std::size_t old_findings = 0;  ///< that are still there
};

/// Checks both versions of some levels. `findings` gets those that are new. Throws UsageError.
Comparison compare_levels(const ComparisonRequest& request, Findings& findings);

}  // namespace mazekit::map
