#pragma once

#include <string>

#include "mazekit/bt/plugin_policy.hpp"
#include "mazekit/bt/program.hpp"

namespace mazekit::bt {

/// A tree file, ready to run: the short way for a game to use one.
class Behaviour {
public:
    /// Throws InputError if the tree, its subtrees or its project have errors, or a type has no code.
    Behaviour(const std::string& path, const Registry& registry, PluginPolicy plugins = {});

    /// Where a name is on the blackboard. Ask before making agents, and keep the answer.
    expr::Slot slot(std::string_view name) { return scope_.provide(name); }

    [[nodiscard]] Agent agent(Random random = {}) const {
        return {std::vector<std::uint8_t>(program_.state_size()), scope_.blackboard(), random};
    }

    Status tick(Agent& agent, Time now, void* host = nullptr) const {
        Context context = agent.at(now, host);
        return program_.tick(agent.state.data(), context);
    }

    void halt(Agent& agent, Time now, void* host = nullptr) const {
        Context context = agent.at(now, host);
        program_.halt(agent.state.data(), context);
    }

private:
    expr::Scope scope_;
    Program program_;
};

}  // namespace mazekit::bt
