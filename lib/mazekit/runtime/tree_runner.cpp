#include "tree_runner.hpp"

#include <bit>
#include <utility>

#include "observer.hpp"

namespace mazekit::runtime {
namespace {

// A saved agent holds its trees' memory as it stands.
static_assert(std::endian::native == std::endian::little);

using Word = std::uint32_t;
constexpr Index word_size = sizeof(Word);

Index branch(const Step& step, bool holds) { return step.next[holds ? 0 : 1]; }

}  // namespace

Status TreeRunner::tick(bool is_running) const {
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
    for (const Range& range : Rows{step.at, ranges_at_once}.of(program.ranges)) {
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
    if (step.op == Op::start_leaf && leaf.start) leaf.start(context);
    const Status status = leaf.tick(context);
    memory[step.at] = status == Status::running ? 1 : 0;
    return step.next[static_cast<std::size_t>(status)];
}

Index TreeRunner::perform(const Step& step) const {
    Blackboard& blackboard = context.blackboard;
    const auto operand = static_cast<Index>(step.value);
    switch (step.op) {
        case Op::test: return branch(step, program.holds(program.expressions[operand], blackboard));
        case Op::is_set: return branch(step, blackboard[step.at].is_set());
        case Op::chance: return branch(step, context.random->fraction() < std::bit_cast<double>(step.value));
        case Op::condition: return branch(step, code.conditions[operand](context));
        case Op::is_due: return branch(step, context.now >= read<Time>(step.at));
        case Op::is_equal: return branch(step, read<Word>(step.at) == operand);
        case Op::is_above: return branch(step, read<Word>(step.at) > operand);
        case Op::count_down: return branch(step, write<Word>(step.at, read<Word>(step.at) - 1) == 0);
        case Op::service: code.services[operand](context); break;
        case Op::assign: program.assign(step.at, operand, blackboard); break;
        case Op::set_due: write<Time>(step.at, context.now + step.value); break;
        case Op::set_flag: memory[step.at] = static_cast<std::uint8_t>(operand); break;
        case Op::set_word: write<Word>(step.at, operand); break;
        case Op::jump: return read<Word>(step.at);
        case Op::shuffle:
            write<Word>(step.at, 0);
            shuffle(step.at + word_size, operand);
            break;
        case Op::jump_to_drawn:
            if (const Word drawn = read<Word>(step.at); drawn < operand)
                return read<Word>(step.at + write<Word>(step.at, drawn + 1) * word_size);
            break;
        case Op::halt: halt(step.at, operand); break;
        case Op::note:
        case Op::note_leaf:
            context.observer->note(step.at, static_cast<Observer::Event>(operand), step.op == Op::note_leaf);
            break;
        case Op::note_test: context.observer->testing(operand, blackboard); break;
        case Op::stub: {
            const std::optional<Status> stubbed = context.observer->stub(step.at, operand != 0);
            return step.next[stubbed ? static_cast<std::size_t>(*stubbed) : 3];
        }
        case Op::test_ranges:
        case Op::start_leaf:
        case Op::resume_leaf:
        case Op::finish: assert(false && "tick() does these itself");
    }
    return step.next[0];
}

void TreeRunner::shuffle(Index at, Index count) const {
    for (; count > 1; --count) {
        const Index last = at + (count - 1) * word_size, drawn = at + context.random->pick(count) * word_size;
        const auto moved = read<Word>(last);
        write<Word>(last, read<Word>(drawn));
        write<Word>(drawn, moved);
    }
}

void TreeRunner::halt(std::size_t from, std::size_t to) const {
    for (const Haltable& each : std::span(tree.haltables).subspan(from, to - from)) {
        if (std::exchange(memory[each.running_at], 0) == 0) continue;
        if (each.ready_at != none) write<Time>(each.ready_at, context.now + each.rest);
        if (each.leaf != none && code.leaves[each.leaf].halt) code.leaves[each.leaf].halt(context);
        if (each.item != none) context.observer->note(each.item, Observer::Event::halted, true);
    }
}

}  // namespace mazekit::runtime
