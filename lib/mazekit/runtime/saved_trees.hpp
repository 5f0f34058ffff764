#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "progress.hpp"

/// The part of a saved agent that is about its trees.
namespace mazekit::runtime {

struct SavedTree {
    std::string state;  ///< empty for a lone tree
    std::vector<Identity> items;
    std::vector<Progress> progress;  ///< by item
};

void fields(auto& io, Progress& each) { io(each.role, each.turn, each.is_running, each.due, each.count, each.shared); }
void fields(auto& io, SavedTree& tree) { io(tree.state, tree.items, tree.progress); }

/// Those that are running or have a cooldown.
std::vector<SavedTree> save_trees(const Agent& agent);

/// The same from the memory in a saved agent of version 1, if that has the right size for this agent's brain. `running`
/// is the state whose tree was running, or `none`.
bool read_first_trees(const Agent& agent, std::string_view memory, Index running, std::vector<SavedTree>& trees);

/// Whether it can be restored, whatever bytes it was read from.
bool is_valid(const SavedTree& tree);

/// The agent must have its blackboard and its states, and fresh memory. Adds a sentence for each thing that is lost.
void restore_trees(const std::vector<SavedTree>& saved, Agent& agent, std::vector<std::string>& dropped);

}  // namespace mazekit::runtime
