#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "agent.hpp"
#include "expression.hpp"
#include "outline.hpp"

/// What a machine and its trees compile to: tables whose rows refer to each other by index.
namespace mazekit::runtime {

/// Some consecutive rows of a table.
struct Slice {
    Index first = 0;
    Index count = 0;

    template <class Row>
    [[nodiscard]] std::span<const Row> of(const std::vector<Row>& table) const {
        return {table.data() + first, count};
    }
};

/// A name on the blackboard.
struct Name {
    std::string text;
    Value initial;
};

struct Expression {
    Slice terms;
    Range range;  ///< if this has a slot, and that holds a number, the expression is just this test
};

struct Assignment {
    Slot slot = 0;
    Index expression = 0;
};

inline constexpr Index ranges_at_once = 4;
inline constexpr Index most_weights = 256;

/// A Cooldown with a name keeps the second at which it ends on the blackboard, under this and that name.
inline constexpr std::string_view cooldown_prefix = "cooldown ";

/// What a step does. `at` is an offset in the tree's memory unless it is said to be something else. A test goes on to
/// next[0] if it holds, and to next[1] if not; any other step goes on to next[0].
enum class Op : std::uint8_t {
    // Tests.
    test,         ///< the expression `value`
    test_ranges,  ///< the ranges from number `at`; goes to next[2] unless each slot holds a number from 0 up
    is_set,       ///< the slot `at`
    chance,       ///< with the probability whose bits are `value`
    condition,    ///< the game's condition `value`
    is_due,       ///< the time at `at` has come
    is_equal,     ///< the word at `at` is `value`
    is_above,     ///< the word at `at` is above `value`
    count_down,   ///< takes 1 from the word at `at`, and tests for 0
    // The game's code. A leaf goes to the next for its status, and sets the flag at `at` to whether it is running.
    start_leaf,   ///< starts and ticks the leaf `value`
    resume_leaf,  ///< ticks it
    service,      ///< runs the service `value`
    // Memory.
    assign,    ///< the expression `value` to the slot `at`
    set_due,   ///< the time at `at` to `value` from now
    set_flag,  ///< the byte at `at` to `value`
    set_word,  ///< the word at `at` to `value`
    // Control.
    jump,           ///< to the step whose number is the word at `at`
    shuffle,        ///< the `value` words after `at`, and sets the word at `at` to 0
    jump_to_drawn,  ///< jumps to the next of those, or goes on when none is left
    halt,           ///< the tree's haltables from number `at` up to `value`
    finish,         ///< with the status `value`
    // The numbers above are part of Program::first_fingerprint, so new steps go below.
    is_rested,          ///< a test that the second in the slot `at` has come
    rest,               ///< puts that second off until `value` from now
    shuffle_by_weight,  ///< as `shuffle`, with the tree's weights number `value`
    // As set_due, set_word, chance and rest, with the number that a parameter has in the slot `value`.
    set_due_by,
    set_word_by,
    chance_by,
    rest_by,
    // For an observer, and never in a file.
    note,       ///< the event `value` of the item `at`
    note_leaf,  ///< the same, for a leaf
    note_test,  ///< the expression `value` is about to be tested
    stub,       ///< goes to the next for the status that it gives the item `at`, or to next[3]; `value` is has_code
};

/// Each step names those that follow it. Sequences, selectors and inverters mostly vanish into these links, and a tick
/// does not recurse, however deep the subtrees go.
struct Step {
    Op op = Op::finish;
    Index at = 0;
    std::int64_t value = 0;
    std::array<Index, 4> next{};

    /// The slot `at`.
    [[nodiscard]] bool writes_slot() const { return op == Op::assign || op == Op::rest || op == Op::rest_by; }
};

/// A leaf or Cooldown that must be told when it is cut short. They are in the tree's order, so all that is inside a
/// node is one stretch of them.
struct Haltable {
    Index running_at = 0;   ///< its flag
    Index leaf = none;      ///< the game's
    Index item = none;      ///< for an observer
    Index ready_at = none;  ///< a Cooldown's time, which is set to `rest` from now
    Time rest = 0;
    Slot rest_by = none;  ///< a parameter's slot, whose seconds stand for `rest`
    Slot shared = none;   ///< in place of `ready_at`, if it has a name
};

struct Tree {
    std::vector<Step> steps;
    std::vector<Haltable> haltables;
    Index enter = 0;
    Index resume = 0;
    Index memory_size = 0;  ///< in bytes
    std::vector<std::vector<Value>> weights;
    std::vector<Identity> items;
    std::vector<Layout> layouts;  ///< by item
    // As they were for saved agents of version 1, which hold a tree's memory as it stood. Only a file has these.
    std::vector<Layout> first_layouts;
    Index first_memory_size = 0;
};

struct Transition {
    Index to = 0;
    bool is_any = false;  ///< it is passed over while its target is active
    Expression guard;
    Slice assignments;
    Index id = 0;  ///< for an observer
};

/// The first state is the machine itself, which has the others inside it. A lone tree is a machine with no others.
struct State {
    std::string name;
    Index parent = none;   ///< an earlier state
    Index initial = none;  ///< a child, if it has any
    bool has_history = false;
    Index tree = none;
    Slice transitions;  ///< in the order tried: its own, and then its `any`
    Slice assignments;  ///< on entering
};

/// A leaf, condition or service of the game's, as one item of a tree uses it. Only a file has its bases and
/// properties.
struct Call {
    struct Property {
        std::string name;
        Value value;  ///< any text stands for `text`
        std::string text;
        Index parameter = none;  ///< that gave it its value
    };

    std::vector<std::string> types;  ///< its own, and then its bases, the nearest first
    std::string label;
    std::vector<Property> properties;
};

/// A value that needs no blackboard.
struct Setting {
    Value value;  ///< Value::of_text(0) stands for `text`
    std::string text;

    bool operator==(const Setting&) const = default;
};

/// What `--set` could have changed, as a file has it. See parameters.hpp.
struct Parameter {
    std::string name;
    std::string why_fixed;  ///< empty if it can be set
    std::string read_once;  ///< a property that it gives to the game's code, in words; empty if there is none
    std::string demand;     ///< the next five in words, such as "a number from 0 up to 1"
    Value kind;             ///< any value of its kind
    Value least;
    Value most;
    bool is_whole = false;
    std::vector<Setting> choices;  ///< none if any will do
    std::vector<Slot> slots;       ///< where it is read: one for each default that it has
    Slot of_brain = none;          ///< unset unless it was set for the brain
    Slot of_agent = none;          ///< and the same for the agent
};

struct Program {
    std::vector<Name> names;  ///< by slot
    Texts texts;
    std::vector<Slot> inputs;
    std::vector<Slot> events;  ///< unset again at the end of every tick
    // What the machine says of itself, where something reads it.
    Slot state_time = none;
    Slot succeeded = none;
    Slot failed = none;
    Slot time = none;  ///< tells the clock during a tick, unless the game has set it

    /// What saved agents of version 1 know this brain by.
    std::uint64_t first_fingerprint = 0;

    std::vector<Term> terms;
    std::vector<Expression> expressions;
    std::vector<Range> ranges;
    std::vector<Assignment> assignments;

    std::vector<State> states;
    std::vector<Transition> transitions;
    std::vector<Tree> trees;

    std::vector<Call> leaves;
    std::vector<Call> conditions;
    std::vector<Call> services;
    std::vector<Parameter> parameters;  ///< only for a file; otherwise they are constants

    /// These give `none` if there is no such name. The machine itself has none.
    [[nodiscard]] Slot find_name(std::string_view name) const {
        const auto found = std::ranges::find(names, name, &Name::text);
        return found != names.end() ? static_cast<Slot>(found - names.begin()) : none;
    }

    [[nodiscard]] Index find_state(std::string_view name) const {
        const auto found = std::ranges::find(states.begin() + 1, states.end(), name, &State::name);
        return found != states.end() ? static_cast<Index>(found - states.begin()) : none;
    }

    [[nodiscard]] bool holds(const Expression& expression, const Blackboard& blackboard) const {
        const Range& range = expression.range;
        if (range.slot != none && blackboard[range.slot].is_number()) return range.has(blackboard[range.slot]);
        return runtime::holds(expression.terms.of(terms), blackboard);
    }

    void assign(Slot slot, Index expression, Blackboard& blackboard) const {
        blackboard[slot] = evaluate(expressions[expression].terms.of(terms), blackboard);
    }
};

/// The game's code for a program, numbered as the program's leaves, conditions, services and states are.
struct Code {
    std::vector<Leaf> leaves;
    std::vector<Test> conditions;
    std::vector<Action> services;
    std::vector<StateCode> states;
};

}  // namespace mazekit::runtime
