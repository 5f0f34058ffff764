#include "brain.hpp"

#include <algorithm>
#include <utility>

#include "lent_time.hpp"
#include "observer.hpp"
#include "tree_runner.hpp"

namespace mazekit::runtime {
namespace {

/// The state that all others are inside. An observer does not hear of it, and so numbers the others from 0.
constexpr Index machine = 0;

void call_state(const Action& code, Context& context, Callee::Part part, Index state) {
    if (code) call_game(code, context, {Callee::Kind::state, part, state});
}

}  // namespace

Brain::Brain(Program program, Code code) : program_(std::move(program)), code_(std::move(code)) {
    assert(code_.states.size() == program_.states.size() && code_.leaves.size() == program_.leaves.size());
    reads_own_state_ = program_.state_time != none || program_.succeeded != none || program_.failed != none;
    Index deepest = 0, histories = 0, memory = 0;
    for (const State& state : program_.states) {
        StateFacts facts{.place = {.memory = memory}, .never_changes = state.transitions.count == 0};
        if (state.parent != none) {
            facts.place.depth = place(state.parent).depth + 1;
            facts.never_changes &= facts_[state.parent].never_changes;
        }
        if (state.has_history) facts.place.history = histories++;
        if (state.tree != none) {
            facts.tree = &program_.trees[state.tree];
            memory += facts.tree->memory_size;
        }
        deepest = std::max(deepest, facts.place.depth);
        facts_.push_back(facts);
    }
    for (Index state = 0; state < facts_.size(); ++state)
        facts_[state].never_changes &=
            program_.states[state].initial == none && !reads_own_state_ && program_.time == none;

    std::vector<Value> values;
    values.reserve(program_.names.size());
    for (const Name& name : program_.names) values.push_back(name.initial);
    fresh_.blackboard = {std::move(values), std::make_shared<const Texts>(program_.texts)};
    fresh_.brain = this;
    fresh_.active.resize(deepest + 1);
    fresh_.history.resize(histories, none);
    fresh_.memory.resize(memory);

    has_updates_ = std::ranges::any_of(code_.states, [](const StateCode& own) { return own.update != nullptr; });
}

Agent Brain::agent(Random random) const {
    Agent agent = fresh_;
    agent.random = random;
    return agent;
}

std::optional<Status> Brain::tick_with_time(Agent& agent, Context& context) const {
    const LentTime time(program_.time, context.now, context.blackboard);
    return tick(agent, context);
}

std::optional<Status> Brain::tick(Agent& agent, Context& context) const {
    assert(agent.brain == this);
    if (agent.state == none || !facts_[agent.state].never_changes) {
        if (program_.time != none && !context.blackboard[program_.time].is_set()) [[unlikely]]
            return tick_with_time(agent, context);
        change_state(agent, context);
    }
    if (has_updates_) run_states(agent, context);
    std::optional<Status> status;
    if (facts_[agent.state].tree != nullptr) {
        // The status is forgotten meanwhile, so that the tree starts afresh if the game's code throws.
        const bool is_running = std::exchange(agent.status, std::nullopt) == Status::running;
        agent.status = status = tree_runner(agent, context).tick(is_running);
    }
    for (const Slot event : program_.events) context.blackboard[event] = {};
    return status;
}

void Brain::change_state(Agent& agent, Context& context) const {
    if (agent.state == none) enter(machine, agent, context);
    enter_children(agent, context);
    const auto tell_observer = [&](const Transition& transition, Index /*clock*/, bool holds) {
        if (context.observer != nullptr) context.observer->tried(transition.id, context.blackboard, holds);
    };
    if (const Transition* open = find_transition(agent, context, tell_observer)) take(*open, agent, context);
}

void Brain::run_states(Agent& agent, Context& context) const {
    for (Index depth = 0; depth <= place(agent.state).depth; ++depth) {
        const Index state = agent.active[depth].state;
        call_state(code_.states[state].update, context, Callee::Part::tick, state);
    }
}

void Brain::halt(Agent& agent, Context& context) const {
    if (agent.status != Status::running) return;
    agent.status.reset();
    const TreeRunner runner = tree_runner(agent, context);
    runner.halt(0, runner.tree.haltables.size());
}

void Brain::take(const Transition& transition, Agent& agent, Context& context) const {
    halt(agent, context);
    Index around = program_.states[transition.to].parent;
    while (!is_active(agent, around)) around = program_.states[around].parent;
    while (agent.state != around) exit(agent, context);
    assign(transition.assignments, context.blackboard);
    enter_down_to(transition.to, agent, context);
    enter_children(agent, context);
}

void Brain::enter_down_to(Index state, Agent& agent, Context& context) const {
    const Index parent = program_.states[state].parent;
    if (parent != agent.state) enter_down_to(parent, agent, context);
    enter(state, agent, context);
}

inline void Brain::enter_children(Agent& agent, Context& context) const {
    while (program_.states[agent.state].initial != none) {
        const Index history = place(agent.state).history;
        const Index last = history != none ? agent.history[history] : none;
        enter(last != none ? last : program_.states[agent.state].initial, agent, context);
    }
}

inline void Brain::enter(Index state, Agent& agent, Context& context) const {
    if (state != machine && place(agent.state).history != none) agent.history[place(agent.state).history] = state;
    const Index depth = place(state).depth;
    agent.state = state;
    agent.status.reset();
    agent.active[depth] = {state, context.now};
    if (reads_own_state_) describe_state(agent, depth, context);
    if (context.observer != nullptr && state != machine) context.observer->entered(state - 1);
    assign(program_.states[state].assignments, context.blackboard);
    call_state(code_.states[state].enter, context, Callee::Part::start, state);
}

inline void Brain::exit(Agent& agent, Context& context) const {
    const Index state = agent.state;
    call_state(code_.states[state].exit, context, Callee::Part::stop, state);
    if (context.observer != nullptr) context.observer->exited(state - 1);
    agent.active[place(state).depth] = {};
    agent.state = program_.states[state].parent;
}

inline void Brain::assign(Slice assignments, Blackboard& blackboard) const {
    for (const Assignment& each : assignments.of(program_.assignments))
        program_.assign(each.slot, each.expression, blackboard);
}

void Brain::describe_state(const Agent& agent, Index depth, Context& context) const {
    Blackboard& blackboard = context.blackboard;
    if (program_.state_time != none)
        blackboard[program_.state_time] = static_cast<double>(context.now - agent.active[depth].entered) / 1e6;
    if (program_.succeeded != none) blackboard[program_.succeeded] = agent.status == Status::success;
    if (program_.failed != none) blackboard[program_.failed] = agent.status == Status::failure;
}

TreeRunner Brain::tree_runner(Agent& agent, Context& context) const {
    const StateFacts& facts = facts_[agent.state];
    return {program_, code_, *facts.tree, agent.memory.data() + facts.place.memory, context};
}

}  // namespace mazekit::runtime
