#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "mazekit/bt/registry.hpp"

/// What a tree compiles to: steps that each name the step to follow. Sequences, selectors and inverters mostly vanish
/// into those links, and neither compiling nor ticking recurses, however deep the subtrees go.
namespace mazekit::bt::code {

/// A capitalised name is the step's operand. `at` is an offset in the agent's state. A test goes on to next[0] if it
/// holds, and to next[1] if not.
enum class Do : std::uint8_t {
    test,           ///< the Expression
    is_set,         ///< the blackboard's slot `at`
    chance,         ///< with the probability whose bits are `value`
    condition,      ///< the Test
    is_due,         ///< the time at `at` has come
    is_equal,       ///< the word at `at` is `value`
    is_above,       ///< the word at `at` is above `value`
    count_down,     ///< takes 1 from the word at `at`, and tests for 0
    leaf,           ///< ticks the Leaf, and goes to the next for its status
    act,            ///< the Action
    assign,         ///< the Expression to the blackboard's slot `at`
    set_due,        ///< the time at `at` to `value` from now
    set_flag,       ///< the byte at `at` to `value`
    set_word,       ///< the word at `at` to `value`
    jump,           ///< to the step whose number is the word at `at`
    shuffle,        ///< the `value` words after `at`, and sets the word at `at` to 0
    jump_to_drawn,  ///< jumps to the next of those, or goes on when none is left
    halt,           ///< the Haltables from `at` up to `value`
    note,           ///< tells the observer of the event `value`; `at` says whether the Item is a leaf
    note_test,      ///< tells the observer of the Expression
    stub,    ///< goes to the next for the observer's status, or to next[3]; `value` says whether the Item has code
    finish,  ///< with the status `value`
};

struct Step {
    Do what = Do::finish;
    std::uint32_t at = 0;
    std::int64_t value = 0;
    const void* operand = nullptr;
    /// A short cut for a test and those that follow it and fail alike: if all these hold, go on to next[2].
    const expr::Intervals* run = nullptr;
    std::array<const Step*, 4> next{};

    template <class Operand>
    [[nodiscard]] const Operand& as() const {
        return *static_cast<const Operand*>(operand);
    }
};

/// A leaf or Cooldown that must be told when it is cut short. They are in the tree's order, so all that is inside a
/// node is one stretch of them.
struct Haltable {
    std::uint32_t active_at = 0;
    const Item* observed = nullptr;
    const Action* halt = nullptr;
    std::optional<std::uint32_t> ready_at;  ///< a Cooldown's
    Time rest = 0;
};

struct Code {
    std::vector<Step> steps;
    const Step* enter = nullptr;
    const Step* resume = nullptr;
    std::vector<Haltable> haltables;
    std::size_t state_size = 1;  ///< the first byte says whether the root is running

    // What the steps point to.
    std::deque<expr::Expression> expressions;
    std::deque<expr::Intervals> runs;
    std::deque<Test> tests;
    std::deque<Leaf> leaves;
    std::deque<Action> actions;
};

}  // namespace mazekit::bt::code
