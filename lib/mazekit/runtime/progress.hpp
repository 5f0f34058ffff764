#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "program.hpp"

/// What a tree's memory means, item by item, and so in words that hold for any compilation of any version of the tree.
namespace mazekit::runtime {

/// How far one item has come. Saved agents store it.
struct Progress {
    /// A node's, among the children of a parent that is running.
    enum class Turn : std::uint8_t { later, passed, next, running };

    Role role = Role::plain;
    Turn turn = Turn::later;
    bool is_running = false;  ///< a node whose turn is running is not so itself between the rounds of its loop
    Time due = 0;
    Index count = 0;     ///< the rounds that a loop has left, or a node's place in a RandomSelector's order
    std::string shared;  ///< the blackboard's name for a Cooldown that has one
};

/// By item.
std::vector<Progress> read_progress(const Program& program, const Tree& tree, const std::uint8_t* bytes,
                                    const Blackboard& blackboard, bool is_running);

/// An item of a changed tree, as it was.
struct Past {
    Progress progress;
    bool is_same_type = false;
    bool has_same_texts = false;  ///< in all its properties but numbers
    bool has_same_owner = false;
};

/// Makes as much of it run again as could have come about by ticking, and gives the items that now run. The memory must
/// be fresh. It leaves cooldowns' times to write_cooldown().
std::vector<bool> write_running(const Tree& tree, const std::vector<Past>& past, std::uint8_t* bytes,
                                const Blackboard& blackboard);

/// Makes the cooldown last until then, at least.
void write_cooldown(const Layout& cooldown, Time due, std::uint8_t* bytes, Blackboard& blackboard);

}  // namespace mazekit::runtime
