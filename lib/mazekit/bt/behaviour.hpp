#pragma once

#include <string>

#include "mazekit/fsm/behaviour.hpp"
#include "mazekit/runtime/api.hpp"

namespace mazekit::bt {

/// A tree file, ready to run. It is a machine of one state, whose tick always has a status.
class MAZEKIT_API Behaviour : public fsm::Behaviour {
public:
    /// Throws InputError if the tree, its subtrees or its project have errors, or a type has no code.
    Behaviour(const std::string& path, const Registry& registry, PluginPolicy plugins = {});

    Status tick(Agent& agent, Time now, void* host = nullptr) const { return *fsm::Behaviour::tick(agent, now, host); }
};

}  // namespace mazekit::bt
