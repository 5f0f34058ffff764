#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "program.hpp"
#include "tape.hpp"

namespace mazekit::runtime {

/// Runs one tree for one agent.
struct TreeRunner {
    const Program& program;
    const Code& code;
    const Tree& tree;
    std::uint8_t* memory;
    Context& context;

    /// From the root, or from where the last tick was left running.
    [[nodiscard]] Status tick(bool is_running) const;

    /// Cuts short each of those haltables that is running.
    void halt(std::size_t from, std::size_t to) const;

    /// Does any step but those that tick() does itself, and gives the one that follows.
    [[nodiscard]] Index perform(const Step& step) const;

    template <class Field>
    [[nodiscard]] Field read(Index at) const {
        Field field;
        std::memcpy(&field, memory + at, sizeof field);
        return field;
    }

private:
    template <class Field>
    Field write(Index at, std::type_identity_t<Field> field) const {
        std::memcpy(memory + at, &field, sizeof field);
        return field;
    }

    void shuffle(Index at, Index count) const;
    void shuffle(Index at, const std::vector<Value>& weights) const;
    void put_off(Slot shared, Time length) const;
    [[nodiscard]] Index test_ranges(const Step& step) const;
    [[nodiscard]] Index tick_leaf(const Step& step) const;
};

// These are most of a tick, so they are here to be inlined into it.

inline Status TreeRunner::tick(bool is_running) const {
    const Step* const steps = tree.steps.data();
    const std::size_t count = tree.steps.size();
    Index next = is_running ? tree.resume : tree.enter;
    // A tick does each step at most once, and a RandomSelector's draw once more for each child. Only a forged file or
    // saved agent can go further than that, or jump off the end, and then the tick fails.
    for (std::size_t steps_left = 2 * count; next < count && steps_left > 0; --steps_left) {
        const Step& step = steps[next];
        // The commonest steps come first, since a branch is easier to predict than a switch.
        if (step.op == Op::test_ranges) {
            next = test_ranges(step);
        } else if (step.op == Op::finish) {
            return static_cast<Status>(step.value);
        } else if (step.op == Op::start_leaf || step.op == Op::resume_leaf) {
            next = tick_leaf(step);
        } else {
            next = perform(step);
        }
    }
    return Status::failure;
}

/// Which way each range goes is hard to predict, so all are tested before any branch is taken.
inline Index TreeRunner::test_ranges(const Step& step) const {
    Index held = 0;
    std::uint64_t all_bits = 0;
    const std::span<const Range> ranges = Slice{step.at, ranges_at_once}.of(program.ranges);
    for (const Range& range : ranges) {
        const std::uint64_t bits = context.blackboard[range.slot].bits();
        held += static_cast<Index>(range.has_rank(bits));  // With no sign, the bits are the rank.
        all_bits |= bits;
    }
    if (static_cast<std::int64_t>(all_bits) < 0) [[unlikely]]
        return step.next[2];
    if (held == ranges_at_once) return step.next[0];
    return step.next[1];
}

inline Index TreeRunner::tick_leaf(const Step& step) const {
    const Leaf& leaf = code.leaves[step.value];
    const auto index = static_cast<Index>(step.value);
    if (step.op == Op::start_leaf && leaf.start)
        call_game(leaf.start, context, {Callee::Kind::leaf, Callee::Part::start, index});
    const Status status = call_game(leaf.tick, context, {Callee::Kind::leaf, Callee::Part::tick, index});
    memory[step.at] = status == Status::running ? 1 : 0;
    return step.next[static_cast<std::size_t>(status)];
}

}  // namespace mazekit::runtime
