#pragma once

#include <optional>
#include <vector>

#include "program.hpp"

namespace mazekit::runtime {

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

    [[nodiscard]] bool is_active(const Agent& agent, Index state) const {
        return agent.active[places_[state].depth].state == state;
    }

    /// Where an agent keeps what it knows of a state.
    struct Place {
        Index depth = 0;       ///< in Agent::active
        Index history = none;  ///< in Agent::history
        Index memory = 0;      ///< in Agent::memory, for its tree
    };

    [[nodiscard]] const Place& place(Index state) const { return places_[state]; }

private:
    const Transition* find_transition(const Agent& agent, Context& context) const;
    void take(const Transition& transition, Agent& agent, Context& context) const;
    void enter_down_to(Index state, Agent& agent, Context& context) const;
    void enter_children(Agent& agent, Context& context) const;
    void enter(Index state, Agent& agent, Context& context) const;
    void exit(Agent& agent, Context& context) const;
    void assign(Rows assignments, Blackboard& blackboard) const;
    /// Sets state_time, by the active state at that depth, and `succeeded` and `failed`.
    void describe_state(const Agent& agent, Index depth, Context& context) const;
    [[nodiscard]] TreeRunner tree_runner(Agent& agent, Context& context) const;

    Program program_;
    Code code_;
    std::vector<Place> places_;  ///< by state
    Agent fresh_;
    bool reads_own_state_ = false;
    bool has_updates_ = false;
};

}  // namespace mazekit::runtime
