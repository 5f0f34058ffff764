#pragma once

#include <string>
#include <vector>

#include "mazekit/bt/forest.hpp"
#include "mazekit/bt/workspace.hpp"
#include "mazekit/core/walk.hpp"

namespace mazekit::bt {

/// Whether it is JSON, and not one of our other kinds of file. Those are kept from a plugin, which expects trees.
bool is_named_like_a_tree(std::string_view path);

/// The trees of a selection, checked and linked, with the projects that they use or that stand among them.
struct TreeFiles {
    Forest forest;
    /// Of the projects and trees, and of the JSON files that could not be told from one.
    std::vector<std::string> paths;
    std::vector<std::string> unread;       ///< those of them that could not be read
    std::vector<std::string> passed_over;  ///< not trees, though they have a "type", which may be misspelt
};

TreeFiles read_tree_files(const Selection& selection, Workspace& workspace, unsigned jobs, Findings& findings);

/// Also asks the plugins whether each tree could be saved. Throws UsageError if there is nothing to check.
TreeFiles check_tree_files(const Selection& selection, Workspace& workspace, unsigned jobs, Findings& findings);

/// One tree, first in the forest, with its subtrees. Throws InputError if any has errors.
Forest read_whole_tree(const std::string& path, Workspace& workspace);

}  // namespace mazekit::bt
