// An agent can sleep if its next tick would change nothing. So that tick is followed here, without being done, and what
// each test on the way depends on is noted: while all that stays the same, every later tick goes the same way.
#include "sleep.hpp"

#include "brain.hpp"
#include "lent_time.hpp"
#include "parameters.hpp"
#include "tree_runner.hpp"

namespace mazekit::runtime {
namespace {

/// The numbers below the range, in it or above it, whichever has `value`.
Range side_of(const Range& range, Value value) {
    if (value.rank() < range.low) return Range::between(range.slot, lowest_rank, range.low - 1);
    if (value.rank() > range.highest()) return Range::between(range.slot, range.highest() + 1, highest_rank);
    return range;
}

class Watch {
public:
    Watch(const Program& program, Context& context, Sleep& sleep)
        : program_(program), context_(context), sleep_(sleep), time_(program.time, context.now, context.blackboard) {}

    /// When the state began whose time `state_time` now tells.
    Time state_entered = 0;

    void expression(const Expression& expression) {
        const Range& range = expression.range;
        if (range.slot != none && context_.blackboard[range.slot].is_number())
            return within(side_of(range, context_.blackboard[range.slot]));
        each_use(with_parameters(expression.terms.of(program_.terms)), [&](Slot slot, Value bound) {
            const Value value = context_.blackboard[slot];
            if (!value.is_number() || !bound.is_number()) return exactly(slot);
            const auto [first, last] = ranks_equal_to(bound);
            within(side_of(Range::between(slot, first, last), value));
        });
    }

    /// The status that the tree would give, or nothing if it would change something.
    std::optional<Status> tree(const TreeRunner& runner, bool is_running) {
        const std::vector<Step>& steps = runner.tree.steps;
        Index next = is_running ? runner.tree.resume : runner.tree.enter;
        for (std::size_t steps_left = steps.size(); next < steps.size() && steps_left > 0; --steps_left) {
            if (steps[next].op == Op::finish) return static_cast<Status>(steps[next].value);
            next = follow(steps[next], runner);
        }
        return std::nullopt;
    }

private:
    /// With the parameters folded in, so that `distance < 2 * Range` has a bound. Setting one ends any sleep.
    Terms with_parameters(Terms terms) {
        if (program_.parameters.empty()) return terms;
        folded_.assign(terms.begin(), terms.end());
        const auto is_constant = [&](Index term) { return folded_[term].op == Operator::constant; };
        for (Term& term : folded_) {
            const bool is_parameter = term.op == Operator::name && program_.names[term.left].initial.is_set();
            if (is_parameter || (count_operands(term.op) > 0 && is_constant(term.left) && is_constant(term.right)))
                term = {.value = evaluate({folded_.data(), &term + 1}, context_.blackboard)};
        }
        return folded_;
    }

    /// Gives the next step, or none if this one would change something.
    Index follow(const Step& step, const TreeRunner& runner) {
        switch (step.op) {
            case Op::test_ranges: return step.next[2];
            case Op::test: expression(program_.expressions[step.value]); break;
            case Op::is_set: exactly(step.at); break;
            case Op::is_due:
                if (const Time due = runner.read<Time>(step.at); due > context_.now) wake_at(due);
                break;
            case Op::is_rested:
                exactly(step.at);
                if (const double end = context_.blackboard[step.at].raw(); to_seconds(context_.now) < end)
                    wake_after(0, end);
                break;
            case Op::is_equal:
            case Op::is_above:
            case Op::jump: break;
            case Op::set_flag: return runner.read<std::uint8_t>(step.at) == step.value ? step.next[0] : none;
            case Op::set_word: return runner.read<std::uint32_t>(step.at) == step.value ? step.next[0] : none;
            case Op::set_word_by: {
                const std::uint32_t count = count_of(context_.blackboard[static_cast<Slot>(step.value)]);
                return runner.read<std::uint32_t>(step.at) == count ? step.next[0] : none;
            }
            case Op::start_leaf:
            case Op::resume_leaf: return leaf(step, runner);
            default: return none;
        }
        return runner.perform(step);
    }

    Index leaf(const Step& step, const TreeRunner& runner) {
        const Leaf& leaf = runner.code.leaves[step.value];
        if (!leaf.is_pure || (step.op == Op::start_leaf && leaf.start)) return none;
        sleep_.leaves.push_back(&leaf);
        const Status status = leaf.tick(context_);
        const bool was_running = runner.read<std::uint8_t>(step.at) != 0;
        return (status == Status::running) == was_running ? step.next[static_cast<std::size_t>(status)] : none;
    }

    void exactly(Slot slot) {
        const Value value = context_.blackboard[slot];
        // The number of a text that only the agent has may soon be another text's.
        if (value.is_text() && value.text_index() >= program_.texts.size()) wake_at(context_.now);
        within({slot, value.rank(), 0});
    }

    void within(const Range& range) {
        const double highest = Value::of_rank(range.highest()).raw();
        if (range.slot == program_.state_time) return wake_after(state_entered, highest);
        if (range.slot != time_.slot()) return sleep_.watched.push_back(range);
        wake_after(0, highest);
        sleep_.watched.push_back({range.slot, Value().rank(), 0});  // in case the game takes the name for its own
    }

    /// A little early, since the seconds were rounded.
    void wake_after(Time start, double seconds) {
        wake_at(std::min(start + duration_of(seconds * (1 - 1e-12)), longest_time));
    }

    void wake_at(Time time) { sleep_.until = std::min(sleep_.until, time); }

    const Program& program_;
    Context& context_;
    Sleep& sleep_;
    LentTime time_;
    std::vector<Term> folded_;
};

}  // namespace

void Brain::plan_sleep(Agent& agent, Context& context, Sleep& sleep) const {
    sleep.until = longest_time;
    sleep.watched.clear();
    sleep.leaves.clear();
    if (!would_change_nothing(agent, context, sleep)) sleep.until = 0;
}

bool Brain::would_change_nothing(Agent& agent, Context& context, Sleep& sleep) const {
    if (agent.state == none || program_.states[agent.state].initial != none) return false;
    const Index innermost = place(agent.state).depth;
    for (Index depth = 0; has_updates_ && depth <= innermost; ++depth) {
        if (code_.states[agent.active[depth].state].update) return false;
    }
    // A tick would unset an event, whether or not anything reads it.
    for (const Slot event : program_.events) {
        if (context.blackboard[event].is_set()) return false;
        sleep.watched.push_back({event, Value().rank(), 0});
    }

    Watch watch(program_, context, sleep);
    const auto watch_guard = [&](const Transition& transition, Index clock, bool /*holds*/) {
        watch.state_entered = agent.active[clock].entered;
        watch.expression(transition.guard);
    };
    if (find_transition(agent, context, watch_guard) != nullptr) return false;
    if (facts_[agent.state].tree == nullptr) return true;
    watch.state_entered = agent.active[innermost].entered;
    return agent.status && watch.tree(tree_runner(agent, context), agent.status == Status::running) == agent.status;
}

}  // namespace mazekit::runtime
