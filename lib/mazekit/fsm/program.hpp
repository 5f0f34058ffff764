#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/bt/program.hpp"
#include "mazekit/fsm/bands.hpp"
#include "mazekit/fsm/machine.hpp"

namespace mazekit::fsm {

/// The State pattern: a game's own code for a state. Each part is optional, and `update` runs before any tree.
struct StateCode {
    bt::Action enter;
    bt::Action update;
    bt::Action exit;
};

/// A game's leaves, conditions and services, and its states by name.
class Registry : public bt::Registry {
public:
    Registry& state(const std::string& name, StateCode code) {
        states[name] = std::move(code);
        return *this;
    }

    std::map<std::string, StateCode> states;
};

/// What the context's observer must be when the machine is observed.
class Observer : public bt::Observer {
public:
    virtual void entered(std::size_t /*state*/) {}
    virtual void exited(std::size_t /*state*/) {}
    virtual void tried(const Transition& /*transition*/, const expr::Expression& /*guard*/,
                       const expr::Value* /*blackboard*/, bool /*held*/) {}
};

/// A compiled machine, shared by any number of agents and threads. A tick allocates nothing.
class Program {
public:
    /// Define the machine's parameters in `scope` first. If this adds errors, the program must not be ticked.
    Program(MachinePtr machine, Resolved resolved, const Registry& registry, expr::Scope& scope, Findings& findings,
            const bt::CompileOptions& options = {});

    [[nodiscard]] const Machine& machine() const { return *machine_; }

    /// The bytes that each agent needs, all zero at first.
    [[nodiscard]] std::size_t state_size() const { return state_size_; }

    /// Takes at most one transition and then runs the state. Gives its tree's status, if it has a tree.
    std::optional<bt::Status> tick(std::uint8_t* memory, bt::Context& context) const {
        if (lone_tree_) return lone_tree_->tick(memory + trees_at, context);
        if (reads_itself_) sense_self(memory, context);
        const Node& node = move_on(memory, context);

        if (node.code.update) node.code.update(context);
        if (!node.tree) return std::nullopt;
        const bt::Status status = node.tree->tick(memory + node.tree_at, context);
        memory[last_status_at] = static_cast<std::uint8_t>(status) + 1;
        return status;
    }

    /// In Machine::states; nothing before the first tick, or for a lone tree.
    static std::optional<std::size_t> state(const std::uint8_t* memory) {
        return current(memory) == 0 ? std::nullopt : std::optional<std::size_t>(current(memory) - 1);
    }

private:
    // An agent's memory: its state's number, from 1; its tree's last status, from 1; when it entered; then each tree's.
    static constexpr std::size_t last_status_at = 4, entered_at = 5, trees_at = 13;

    struct Edge {
        expr::Expression guard;
        std::uint32_t to;
        const Transition* transition;
    };

    /// Aligned so that its size is a power of two, and finding one is a shift.
    struct alignas(64) Node {
        std::optional<Bands> bands;
        std::vector<Edge> edges;
        std::optional<bt::Program> tree;
        std::size_t tree_at = 0;
        StateCode code;
    };

    static std::uint32_t current(const std::uint8_t* memory) {
        std::uint32_t number = 0;
        std::memcpy(&number, memory, sizeof number);
        return number;
    }

    /// Takes a transition if one is open. This, try_each() and change() give the state that the agent is then in.
    const Node& move_on(std::uint8_t* memory, bt::Context& context) const {
        const Node& node = nodes_[current(memory)];
        if (!node.bands || !context.blackboard[node.bands->slot].is_number()) return try_each(memory, context);
        const Bands::Way& way = node.bands->way(context.blackboard[node.bands->slot].raw());
        if (!is_bare_) return way.is_transition ? change(way.state, memory, context) : node;
        std::memcpy(memory, &way.state, sizeof way.state);
        return nodes_[way.state];
    }

    const Node& try_each(std::uint8_t* memory, bt::Context& context) const;
    const Node& change(std::uint32_t to, std::uint8_t* memory, bt::Context& context) const;

    /// Of the edges that the state tries, the first for which `test` is true.
    template <class Test>
    const Edge* find_edge(std::uint32_t number, Test test) const;
    /// Nothing unless all the state's guards are intervals of one slot, with few enough ends.
    [[nodiscard]] std::optional<Bands> find_bands(std::uint32_t number) const;

    static Observer& observer(const bt::Context& context) { return static_cast<Observer&>(context.watching()); }

    /// Sets state_time, succeeded and failed.
    void sense_self(const std::uint8_t* memory, const bt::Context& context) const;

    MachinePtr machine_;
    std::shared_ptr<const Resolved> resolved_;
    std::vector<Node> nodes_;  ///< by number, so the first is no state
    std::vector<Edge> any_;
    std::optional<bt::Program> lone_tree_;  ///< if that is all the machine is
    std::size_t state_size_ = trees_at;
    std::optional<expr::Slot> state_time_, succeeded_, failed_;
    bool is_observed_;
    bool reads_itself_ = false;
    bool is_bare_ = false;  ///< nothing runs in its states, so a transition changes only their number
};

}  // namespace mazekit::fsm
