#pragma once

#include <string>
#include <vector>

#include "mazekit/bt/forest.hpp"
#include "mazekit/core/walk.hpp"

namespace mazekit::bt {

/// One edit, and each item of the resolved trees that it changes.
struct Change {
    std::string what;  ///< such as "MoveTo.Speed 50 -> 80"
    bool is_from_project = false;
    bool is_whole_tree = false;
    std::vector<const Item*> items;  ///< in the new trees, or in the old for what is gone
};

/// The trees of one folder.
struct Snapshot {
    Forest forest;
    std::string folder;
    Findings findings;
};

/// `selection` is the folder, or its project file. A tree that only breaks rules can still be compared; this throws
/// InputError if one cannot be read at all, since it would seem to have been removed.
Snapshot take_snapshot(Selection selection, Workspace& workspace, unsigned jobs);

/// The errors in `after`, less those that the same file had before.
Findings new_errors(const Snapshot& before, const Snapshot& after);

/// Those that come from the project are first, since no tree's file shows them.
std::vector<Change> diff(const Snapshot& before, const Snapshot& after);

}  // namespace mazekit::bt
