#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "mazekit/bt/parameters.hpp"
#include "mazekit/core/walk.hpp"
#include "mazekit/owl/workspace.hpp"

namespace mazekit::owl {

/// Whether it is JSON, and not one of our other kinds of file. Those are kept from a plugin, which expects trees.
bool is_named_like_a_tree(std::string_view path);

/// The trees of a selection, checked and linked, with the projects that they use or that stand among them.
struct TreeFiles {
    bt::Forest forest;
    /// Of the projects and trees, and of the JSON files that could not be told from one.
    std::vector<std::string> paths;
    std::vector<std::string> unread;       ///< those of them that could not be read
    std::vector<std::string> passed_over;  ///< JSON that is named like a tree, but does not look like one
    std::vector<std::string> machines;     ///< which are not read here
};

struct ReadOptions {
    std::size_t most_shown = Findings::most_shown;  ///< findings of one rule in one file
    /// Leave out of the forest each sound tree that has no subtree and no parameter, unless another includes it.
    /// Keeping thousands of trees takes a third as long as reading them.
    bool drops_plain_trees = false;
    /// Trees, by their paths, that are counted but not read, unless another includes them.
    std::unordered_set<std::string> skipped;
};

TreeFiles read_tree_files(const Selection& selection, Workspace& workspace, unsigned jobs, Findings& findings,
                          const ReadOptions& options = {});

/// Gives each tree of a linked forest its parameters' defaults, and reports what is then wrong. A tree does not say
/// which machine runs it, so a `{{ }}` may also name a parameter of any machine in its project's folder, or among
/// `machines`. The result has those as its outer parameters, with no values.
bt::TreeUses check_parameters(const bt::Forest& forest, std::vector<std::string> machines, Findings& findings);

/// Also asks the plugins whether each tree could be saved. Throws UsageError if there is nothing to check.
TreeFiles check_tree_files(const Selection& selection, Workspace& workspace, unsigned jobs, Findings& findings);

/// One tree, first in the forest, with its subtrees. Throws InputError if any has errors.
bt::Forest read_whole_tree(const std::string& path, Workspace& workspace);

}  // namespace mazekit::owl
