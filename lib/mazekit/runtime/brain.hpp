#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "priority.hpp"
#include "program.hpp"

namespace mazekit::runtime {

struct Sleep;
struct TreeRunner;

/// A program with the game's code, shared by any number of agents and threads. A tick allocates nothing, looks up no
/// string and reads no clock. Its agents point to it, so it does not move.
class Brain {
public:
    /// The program must come from the compiler or from read_program(), and `code` must be complete for it.
    Brain(Program program, Code code);
    Brain(const Brain&) = delete;
    Brain& operator=(const Brain&) = delete;
    ~Brain() = default;

    [[nodiscard]] const Program& program() const { return program_; }

    [[nodiscard]] Agent agent(Random random = {}) const;

    /// Takes at most one transition, and then runs the active states. Gives the tree's status, if there is a tree.
    std::optional<Status> tick(Agent& agent, Context& context) const;

    /// Stops whatever is running in the tree, so that the next tick starts it afresh.
    void halt(Agent& agent, Context& context) const;

    /// Says how long the agent can go without a tick. It calls pure leaves, and no other code of the game's. The
    /// program must not be one that is observed.
    void plan_sleep(Agent& agent, Context& context, Sleep& sleep) const;

    [[nodiscard]] bool is_active(const Agent& agent, Index state) const {
        return agent.active[place(state).depth].state == state;
    }

    /// Where an agent keeps what it knows of a state.
    struct Place {
        Index depth = 0;       ///< in Agent::active
        Index history = none;  ///< in Agent::history
        Index memory = 0;      ///< in Agent::memory, for its tree
    };

    [[nodiscard]] const Place& place(Index state) const { return facts_[state].place; }

private:
    /// What is worked out once for each state.
    struct StateFacts {
        Place place;
        bool never_changes = false;  ///< while it is the innermost, a tick has nothing to do but run it
        const Tree* tree = nullptr;
    };

    std::optional<Status> tick_with_time(Agent& agent, Context& context) const;
    void change_state(Agent& agent, Context& context) const;
    void run_states(Agent& agent, Context& context) const;
    template <class Tried>
    const Transition* find_transition(const Agent& agent, Context& context, Tried tried) const;
    bool would_change_nothing(Agent& agent, Context& context, Sleep& sleep) const;
    void take(const Transition& transition, Agent& agent, Context& context) const;
    void enter_down_to(Index state, Agent& agent, Context& context) const;
    void enter_children(Agent& agent, Context& context) const;
    void enter(Index state, Agent& agent, Context& context) const;
    void exit(Agent& agent, Context& context) const;
    void assign(Slice assignments, Blackboard& blackboard) const;
    /// Sets state_time, by the active state at that depth, and `succeeded` and `failed`.
    void describe_state(const Agent& agent, Index depth, Context& context) const;
    [[nodiscard]] TreeRunner tree_runner(Agent& agent, Context& context) const;

    Program program_;
    Code code_;
    std::vector<StateFacts> facts_;  ///< by state
    Agent fresh_;
    bool reads_own_state_ = false;
    bool has_updates_ = false;
};

/// The first transition that holds, or null. It calls `tried(transition, clock, holds)` for each that it tries, where
/// `clock` is the depth of the state whose time `state_time` told.
template <class Tried>
const Transition* Brain::find_transition(const Agent& agent, Context& context, Tried tried) const {
    const Index innermost = place(agent.state).depth;
    Index described = none;
    const auto describe = [&](Index depth) {
        if (reads_own_state_ && std::exchange(described, depth) != depth) describe_state(agent, depth, context);
    };
    const Transition* open = nullptr;
    try_by_priority(
        innermost,
        [&](std::size_t depth) {
            return program_.states[agent.active[depth].state].transitions.of(program_.transitions);
        },
        [&](Index state) { return is_active(agent, state); },
        [&](const Transition& transition, std::size_t depth) {
            const Index clock = transition.is_any ? innermost : static_cast<Index>(depth);
            describe(clock);
            const bool holds = program_.holds(transition.guard, context.blackboard);
            tried(transition, clock, holds);
            if (holds) open = &transition;
            return holds;
        });
    if (open == nullptr) describe(innermost);
    return open;
}

}  // namespace mazekit::runtime
