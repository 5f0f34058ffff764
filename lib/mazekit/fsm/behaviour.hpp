#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "mazekit/bt/plugin_policy.hpp"
#include "mazekit/bt/registry.hpp"
#include "mazekit/core/document.hpp"
#include "mazekit/fsm/machine.hpp"
#include "mazekit/runtime/api.hpp"
#include "mazekit/runtime/recorder.hpp"

namespace mazekit::fsm {

using runtime::Observer;
using runtime::Recorder;
using runtime::StateCode;

/// A game's leaves, conditions and services, and its states by name.
class Registry : public bt::Registry {
public:
    /// A machine that has no state of this name is refused.
    Registry& state(const std::string& name, StateCode code) {
        required_states.insert(name);
        return optional_state(name, std::move(code));
    }

    /// For a registry that serves several machines, not all of which have the state.
    Registry& optional_state(const std::string& name, StateCode code) {
        states[name] = std::move(code);
        return *this;
    }

    std::map<std::string, StateCode> states;
    std::set<std::string> required_states;
};

/// A machine, compiled once and shared by any number of agents and threads. A copy is the same machine.
class MAZEKIT_API Behaviour {
public:
    /// Throws InputError if the machine or its trees have errors, a type has no code, or a state that has code is not
    /// there.
    Behaviour(const std::string& path, const Registry& registry, bt::PluginPolicy plugins = {});

    /// `settings` overrides those of the parameters that it names.
    Behaviour(MachinePtr machine, const Registry& registry, const Json& settings,
              const bt::CompileOptions& options = {});

    /// Where a name is on the blackboard. Throws InputError if the machine does not have it, or it is a parameter.
    expr::Slot slot(std::string_view name);

    /// The same for a name that the machine need not have. Throws std::logic_error for a new one after agent().
    expr::Slot add_slot(std::string_view name);

    /// Throws InputError for each name that is read, but that nothing writes and nobody has asked the slot of.
    /// `provided` is for "did you mean".
    void require_names(const std::vector<std::string>& provided) const;

    [[nodiscard]] bt::Agent agent(Random random = {}) const;

    /// The slot of an event, if the machine has it.
    std::optional<expr::Slot> find_event(std::string_view name);

    /// Sets an event until the end of the agent's next tick. Throws std::logic_error if the slot is not an event's.
    void send(bt::Agent& agent, expr::Slot event, expr::Value payload = true) const;

    /// Takes at most one transition, and then runs the active states. Gives the tree's status, if there is a tree. It
    /// allocates nothing. Like all that follow, it throws std::logic_error for an agent of another behaviour.
    std::optional<bt::Status> tick(bt::Agent& agent, bt::Time now, void* host = nullptr) const {
        bt::Context context = agent.at(now, host);
        return tick(agent, context);
    }

    std::optional<bt::Status> tick(bt::Agent& agent, bt::Context& context) const;

    /// Stops whatever is running in the tree, so that the next tick starts it afresh.
    void halt(bt::Agent& agent, bt::Time now, void* host = nullptr) const;

    /// Fills in how long the agent can go without a tick, as things stand at `now`, and which changes would end that.
    /// It calls pure leaves, and no other code of the game's. An observed behaviour never sleeps.
    void plan_sleep(bt::Agent& agent, bt::Sleep& sleep, bt::Time now, void* host = nullptr) const;

    /// Keeps the agent's last seconds, in a ring of at most that many bytes, or of a default size for 0. Throws
    /// std::logic_error unless the seconds are above 0 and the bytes hold eight ticks, or if the behaviour is observed.
    [[nodiscard]] Recorder recorder(const bt::Agent& agent, double seconds, std::size_t most_bytes = 0) const;

    /// The innermost active state or, before the first tick, the one that will be.
    [[nodiscard]] const State& state(const bt::Agent& agent) const;

    [[nodiscard]] const Machine& machine() const;
    [[nodiscard]] const expr::Scope& scope() const;

    /// Of an observed behaviour, by the index that its observer is told. A transition's guard has the transition's.
    [[nodiscard]] const expr::Expression& expression(runtime::Index index) const;

private:
    struct Compiled;

    void require_own(const bt::Agent& agent) const;

    std::shared_ptr<Compiled> compiled_;
};

}  // namespace mazekit::fsm
