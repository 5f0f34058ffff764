#include "tree_runner.hpp"

#include <bit>
#include <numeric>
#include <utility>

#include "observer.hpp"
#include "parameters.hpp"

namespace mazekit::runtime {
namespace {

// A saved agent of version 1 holds its trees' memory as it stands.
static_assert(std::endian::native == std::endian::little);

using Word = std::uint32_t;
constexpr Index word_size = sizeof(Word);

Index branch(const Step& step, bool holds) { return step.next[holds ? 0 : 1]; }

}  // namespace

Index TreeRunner::perform(const Step& step) const {
    Blackboard& blackboard = context.blackboard;
    const auto operand = static_cast<Index>(step.value);
    const auto call = [&](const auto& codes, Callee::Kind kind) {
        return call_game(codes[operand], context, {kind, Callee::Part::tick, operand});
    };
    switch (step.op) {
        case Op::test: return branch(step, program.holds(program.expressions[operand], blackboard));
        case Op::is_set: return branch(step, blackboard[step.at].is_set());
        case Op::chance: return branch(step, context.random->fraction() < std::bit_cast<double>(step.value));
        case Op::condition: return branch(step, call(code.conditions, Callee::Kind::condition));
        case Op::is_due: return branch(step, context.now >= read<Time>(step.at));
        case Op::is_equal: return branch(step, read<Word>(step.at) == operand);
        case Op::is_above: return branch(step, read<Word>(step.at) > operand);
        case Op::count_down: return branch(step, write<Word>(step.at, read<Word>(step.at) - 1) == 0);
        case Op::service: call(code.services, Callee::Kind::service); break;
        case Op::assign: program.assign(step.at, operand, blackboard); break;
        case Op::set_due: write<Time>(step.at, context.now + step.value); break;
        case Op::set_flag: memory[step.at] = static_cast<std::uint8_t>(operand); break;
        case Op::set_word: write<Word>(step.at, operand); break;
        case Op::set_due_by: write<Time>(step.at, context.now + duration_of(blackboard[operand].raw())); break;
        case Op::set_word_by: write<Word>(step.at, count_of(blackboard[operand])); break;
        case Op::chance_by: return branch(step, context.random->fraction() < blackboard[operand].raw());
        case Op::jump: return read<Word>(step.at);
        case Op::shuffle:
            write<Word>(step.at, 0);
            shuffle(step.at + word_size, operand);
            break;
        case Op::jump_to_drawn:
            if (const Word drawn = read<Word>(step.at); drawn < operand)
                return read<Word>(step.at + write<Word>(step.at, drawn + 1) * word_size);
            break;
        case Op::is_rested: return branch(step, !(to_seconds(context.now) < blackboard[step.at].raw()));
        case Op::rest: put_off(step.at, step.value); break;
        case Op::rest_by: put_off(step.at, duration_of(blackboard[operand].raw())); break;
        case Op::shuffle_by_weight:
            write<Word>(step.at, 0);
            shuffle(step.at + word_size, tree.weights[operand]);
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

/// Each place in turn is drawn for, among those that have none yet.
void TreeRunner::shuffle(Index at, const std::vector<Value>& weights) const {
    std::array<double, most_weights> left;
    std::ranges::transform(weights, left.begin(), &Value::raw);
    const auto count = static_cast<Index>(weights.size());
    for (Index place = 0; place + 1 < count; ++place) {
        const double point = context.random->fraction() * std::accumulate(&left[place], left.data() + count, 0.0);
        Index drawn = place;
        for (double sum = left[place]; sum <= point && drawn + 1 < count;) sum += left[++drawn];
        const auto moved = read<Word>(at + place * word_size);
        write<Word>(at + place * word_size, read<Word>(at + drawn * word_size));
        write<Word>(at + drawn * word_size, moved);
        std::swap(left[place], left[drawn]);
    }
}

/// A short cooldown does not cut a longer one of the same name short.
void TreeRunner::put_off(Slot shared, Time length) const {
    const double end = to_seconds(context.now + length);
    if (!(context.blackboard[shared].raw() > end)) context.blackboard[shared] = end;
}

void TreeRunner::halt(std::size_t from, std::size_t to) const {
    for (const Haltable& each : std::span(tree.haltables).subspan(from, to - from)) {
        if (std::exchange(memory[each.running_at], 0) == 0) continue;
        const Time rest = each.rest_by != none ? duration_of(context.blackboard[each.rest_by].raw()) : each.rest;
        if (each.ready_at != none) write<Time>(each.ready_at, context.now + rest);
        if (each.shared != none) put_off(each.shared, rest);
        if (each.leaf != none && code.leaves[each.leaf].halt)
            call_game(code.leaves[each.leaf].halt, context, {Callee::Kind::leaf, Callee::Part::stop, each.leaf});
        if (each.item != none) context.observer->note(each.item, Observer::Event::halted, true);
    }
}

}  // namespace mazekit::runtime
