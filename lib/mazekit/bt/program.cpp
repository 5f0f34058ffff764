#include "mazekit/bt/program.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "mazekit/bt/compile.hpp"

namespace mazekit::bt {
namespace {

using code::Do;
using code::Step;
using Word = std::uint32_t;

template <class Field>
Field load(const std::uint8_t* at) {
    Field field;
    std::memcpy(&field, at, sizeof field);
    return field;
}

template <class Field>
Field store(std::uint8_t* at, std::type_identity_t<Field> field) {
    std::memcpy(at, &field, sizeof field);
    return field;
}

void halt_range(const code::Code& code, std::size_t from, std::size_t to, std::uint8_t* state, Context& context) {
    for (; from < to; ++from) {
        const code::Haltable& each = code.haltables[from];
        if (std::exchange(state[each.active_at], 0) == 0) continue;
        if (each.ready_at) store<Time>(state + *each.ready_at, context.now + each.rest);
        if (each.halt != nullptr) (*each.halt)(context);
        if (each.observed != nullptr) context.watching().note(*each.observed, Observer::Event::halted, true);
    }
}

void shuffle(std::uint8_t* words, Word count, Random& random) {
    for (; count > 1; --count) {
        std::uint8_t* last = words + (count - 1) * sizeof(Word);
        std::swap_ranges(last, last + sizeof(Word), words + random.pick(count) * sizeof(Word));
    }
}

const Step* branch(const Step& step, bool holds) { return step.next[holds ? 0 : 1]; }

}  // namespace

Program::Program(const Tree& tree, const Registry& registry, expr::Scope& scope, Findings& findings,
                 const CompileOptions& options)
    : code_(compile(tree, registry, scope, findings, options)) {}

const Step* Program::perform(const Step& step, std::uint8_t* state, Context& context) const {
    const code::Code& code = *code_;
    switch (step.what) {
        case Do::test: return branch(step, step.as<expr::Expression>().holds(context.blackboard));
        case Do::is_set: return branch(step, context.blackboard[step.at].is_set());
        case Do::chance: return branch(step, context.random->fraction() < std::bit_cast<double>(step.value));
        case Do::condition: return branch(step, step.as<Test>()(context));
        case Do::is_due: return branch(step, context.now >= load<Time>(state + step.at));
        case Do::is_equal: return branch(step, load<Word>(state + step.at) == step.value);
        case Do::is_above: return branch(step, load<Word>(state + step.at) > step.value);
        case Do::count_down: return branch(step, store<Word>(state + step.at, load<Word>(state + step.at) - 1) == 0);
        case Do::act: step.as<Action>()(context); break;
        case Do::assign: context.blackboard[step.at] = step.as<expr::Expression>().evaluate(context.blackboard); break;
        case Do::set_due: store<Time>(state + step.at, context.now + step.value); break;
        case Do::set_flag: state[step.at] = static_cast<std::uint8_t>(step.value); break;
        case Do::set_word: store<Word>(state + step.at, static_cast<Word>(step.value)); break;
        case Do::jump: return &code.steps[load<Word>(state + step.at)];
        case Do::shuffle:
            store<Word>(state + step.at, 0);
            shuffle(state + step.at + sizeof(Word), static_cast<Word>(step.value), *context.random);
            break;
        case Do::jump_to_drawn:
            if (const Word drawn = store<Word>(state + step.at, load<Word>(state + step.at) + 1); drawn <= step.value) {
                return &code.steps[load<Word>(state + step.at + drawn * sizeof(Word))];
            }
            break;
        case Do::halt: halt_range(code, step.at, step.value, state, context); break;
        case Do::note:
            context.watching().note(step.as<Item>(), static_cast<Observer::Event>(step.value), step.at != 0);
            break;
        case Do::note_test: context.watching().testing(step.as<expr::Expression>(), context.blackboard); break;
        case Do::stub: {
            const std::optional<Status> stubbed = context.watching().stub(step.as<Item>(), step.value != 0);
            return step.next[stubbed ? static_cast<int>(*stubbed) : 3];
        }
        case Do::leaf:
        case Do::finish: return &step;
    }
    return step.next[0];
}

void Program::halt(std::uint8_t* state, Context& context) const {
    if (std::exchange(state[0], 0) != 0) halt_range(*code_, 0, code_->haltables.size(), state, context);
}

}  // namespace mazekit::bt
