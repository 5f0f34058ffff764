#pragma once

#include <string>
#include <vector>

#include "mazekit/bt/forest.hpp"

namespace mazekit::bt {

/// One edit, and each item of the resolved trees that it changes.
struct Change {
    std::string what;  ///< such as "MoveTo.Speed 50 -> 80"
    bool is_from_project = false;
    std::vector<const Item*> items;  ///< in the new trees, or in the old for what is gone
};

/// A forest, and the folder that its trees are matched from.
struct Snapshot {
    const Forest& forest;
    std::string folder;
};

/// Those that come from the project are first, since no tree's file shows them.
std::vector<Change> diff(const Snapshot& before, const Snapshot& after);

}  // namespace mazekit::bt
