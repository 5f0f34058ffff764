#pragma once

#include <string>

#include "mazekit/bt/plugin_policy.hpp"
#include "mazekit/core/document.hpp"
#include "mazekit/fsm/program.hpp"

namespace mazekit::fsm {

/// A machine, ready to run: the short way for a game to use one.
class Behaviour {
public:
    /// Throws InputError if the machine or its trees have errors, or a type has no code.
    Behaviour(const std::string& path, const Registry& registry, bt::PluginPolicy plugins = {});

    /// `settings` overrides those of the machine's parameters that it names.
    Behaviour(const MachinePtr& machine, const Registry& registry, const Json& settings,
              const bt::CompileOptions& options = {});

    /// Where a name is on the blackboard. Ask before making agents, and keep the answer.
    expr::Slot slot(std::string_view name) { return scope_.provide(name); }

    [[nodiscard]] bt::Agent agent(Random random = {}) const {
        return {std::vector<std::uint8_t>(program_.state_size()), scope_.blackboard(), random};
    }

    std::optional<bt::Status> tick(bt::Agent& agent, bt::Time now, void* host = nullptr) const {
        bt::Context context = agent.at(now, host);
        return program_.tick(agent.state.data(), context);
    }

    /// Before the first tick, the initial state.
    [[nodiscard]] const State& state(const bt::Agent& agent) const {
        return program_.machine().states[Program::state(agent.state.data()).value_or(program_.machine().initial)];
    }

    /// Throws InputError for each name that is read, but that nothing writes and nobody has asked the slot() of.
    /// `provided` is for "did you mean".
    void require_names(const std::vector<std::string>& provided) const;

    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] const expr::Scope& scope() const { return scope_; }

private:
    expr::Scope scope_;
    Program program_;
};

}  // namespace mazekit::fsm
