#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "value.hpp"

/// A tree's items as its files had them, which its steps no longer show. No tick reads this: it is for saved agents.
namespace mazekit::runtime {

/// What tells an item from others, in this version of a tree and in the next. Saved agents store it. In a list of them,
/// a node is followed by its decorators, its services, and then each child with all that is in it.
struct Identity {
    enum class Kind : std::uint8_t { node, decorator, service };

    Kind kind = Kind::node;
    Index owner = none;  ///< the earlier node that it is on, or is a child of
    std::string type;
    std::string label;
    Index numbers = 0;  ///< a hash of the properties that are numbers
    Index others = 0;   ///< and of the rest

    [[nodiscard]] const std::string& title() const { return label.empty() ? type : label; }
};

void fields(auto& io, Identity& item) { io(item.kind, item.owner, item.type, item.label, item.numbers, item.others); }

/// What an item keeps in its tree's memory, from Layout::at. A cursor is a word that names a step. Saved agents store
/// these numbers.
enum class Role : std::uint8_t {
    plain,       ///< nothing
    leaf,        ///< the game's; nothing
    wait,        ///< the time at which it ends
    subtree,     ///< nothing
    sequence,    ///< a cursor; a Selector is one too
    reactive,    ///< the number of the running child, from 1
    parallel,    ///< how many children are unfinished, and a cursor for each child
    random,      ///< a cursor, how many children have been drawn, and their first steps in the order drawn
    loop,        ///< the rounds left, and a cursor; a Retry is one too
    time_limit,  ///< the time at which it ends
    cooldown,    ///< the same, unless it is shared
    service,     ///< the time at which it next runs
};

/// Where an item is in its tree's steps and memory.
struct Layout {
    Role role = Role::plain;
    Index at = 0;
    Index running_at = none;  ///< its flag, if it is haltable
    Slot shared = none;       ///< for a Cooldown with a name
    Index rounds = 0;         ///< a loop's
    Slot rounds_by = none;    ///< a parameter's slot, whose number stands for `rounds`
    Index enter = none;       ///< these two steps are a node's, outside its decorators, or those inside a loop
    Index resume = none;
    Index skip = none;  ///< for a child of a Parallel, the step after it
    Index draw = none;  ///< for a RandomSelector, the step that goes to its next child
};

/// Whether the first is the root, and each other has an earlier node as its owner.
bool is_outline(std::span<const Identity> items);

/// For each item of a changed tree, the one that it was, or `none`. Both must be outlines.
std::vector<Index> match_items(std::span<const Identity> before, std::span<const Identity> after);

}  // namespace mazekit::runtime
