#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/bt/program.hpp"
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
    Program(MachinePtr machine, const Registry& registry, expr::Scope& scope, Findings& findings,
            const bt::CompileOptions& options = {});

    [[nodiscard]] const Machine& machine() const { return *machine_; }

    /// The bytes that each agent needs, all zero at first.
    [[nodiscard]] std::size_t state_size() const { return state_size_; }

    /// Takes at most one transition and then runs the state. Gives its tree's status, if it has a tree.
    std::optional<bt::Status> tick(std::uint8_t* memory, bt::Context& context) const {
        if (current(memory) == 0) [[unlikely]]
            change(static_cast<std::uint32_t>(machine_->initial + 1), memory, context);
        if (reads_itself_) sense_self(memory, context);
        if (const Edge* edge = first_open(current(memory), context)) change(edge->to, memory, context);
        const Node& node = nodes_[current(memory)];
        if (node.code.update) node.code.update(context);
        if (!node.tree) return std::nullopt;
        const bt::Status status = node.tree->tick(memory + node.tree_at, context);
        memory[last_status_at] = static_cast<std::uint8_t>(status) + 1;
        return status;
    }

    /// In Machine::states; nothing before the first tick.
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

    struct Node {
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

    [[nodiscard]] const Edge* first_open(std::uint32_t number, const bt::Context& context) const {
        for (const Edge& edge : any_) {
            if (edge.to != number && is_open(edge, context)) return &edge;
        }
        for (const Edge& edge : nodes_[number].edges) {
            if (is_open(edge, context)) return &edge;
        }
        return nullptr;
    }

    [[nodiscard]] bool is_open(const Edge& edge, const bt::Context& context) const {
        const bool holds = edge.guard.holds(context.blackboard);
        if (is_observed_) [[unlikely]]
            observer(context).tried(*edge.transition, edge.guard, context.blackboard, holds);
        return holds;
    }

    static Observer& observer(const bt::Context& context) { return *static_cast<Observer*>(context.observer); }

    /// Sets state_time, succeeded and failed.
    void sense_self(const std::uint8_t* memory, const bt::Context& context) const;
    void change(std::uint32_t to, std::uint8_t* memory, bt::Context& context) const;

    MachinePtr machine_;
    std::vector<Node> nodes_;  ///< by number, so the first is no state
    std::vector<Edge> any_;
    std::size_t state_size_ = trees_at;
    std::optional<expr::Slot> state_time_, succeeded_, failed_;
    bool is_observed_;
    bool reads_itself_ = false;
};

}  // namespace mazekit::fsm
