#include "mazekit/fsm/behaviour.hpp"

#include <fmt/format.h>

#include <atomic>
#include <stdexcept>

#include "mazekit/bt/behaviour.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/compile.hpp"
#include "mazekit/fsm/read.hpp"
#include "mazekit/fsm/rules.hpp"
#include "mazekit/runtime/brain.hpp"
#include "mazekit/runtime/bytes.hpp"
#include "mazekit/runtime/observer.hpp"
#include "mazekit/runtime/tape.hpp"

namespace mazekit::fsm {

struct Behaviour::Compiled {
    Compiled(MachinePtr from, bt::Compilation& out)
        : brain(std::move(out.program), std::move(out.code)),
          is_observed(out.options.is_observed()),
          machine(std::move(from)),
          scope(std::move(out.scope)),
          expressions(std::move(out.expressions)) {}

    runtime::Brain brain;
    bool is_observed;
    std::atomic<bool> has_agents = false;
    MachinePtr machine;
    expr::Scope scope;  ///< the program's names, and then any that the game has added
    std::vector<expr::Expression> expressions;
    bt::Properties settings;
};

namespace {

MachinePtr read_or_throw(const std::string& path, bool is_tree, const bt::Registry& registry,
                         bt::PluginPolicy plugins) {
    if (is_tree) require_file(path);
    owl::Workspace workspace(plugins, registry.implemented());
    Findings findings;
    MachinePtr machine = is_tree ? read_lone_tree(path, workspace.forest(), whole_file(path), findings)
                                 : read_machine(path, workspace, findings);
    throw_if_errors(findings);
    return machine;
}

void add_state_code(const Machine& machine, const Registry& registry, bt::Compilation& out) {
    if (machine.is_lone_tree) return;
    const std::vector<std::string> names = collect(machine.states, &State::name);
    for (const auto& [name, code] : registry.states) {
        if (const auto state = index_of(names, name)) {
            out.code.states[in_program(*state)] = code;
        } else if (registry.required_states.contains(name) && machine.origin == expr::Origin::source) {
            const std::string hint = suggest(name, names);
            out.findings.add(rules::unknown_state, {machine.source},
                             fmt::format("the game has code for a state {}, which this machine lacks{}", quote(name),
                                         hint.empty() ? "; add it, or use optional_state()" : hint));
        }
    }
}

}  // namespace

Behaviour::Behaviour(const std::string& path, const Registry& registry, bt::PluginPolicy plugins)
    : Behaviour(read_or_throw(path, /*is_tree=*/false, registry, plugins), registry, {}) {}

Behaviour::Behaviour(MachinePtr machine, const Registry& registry, const Json& settings,
                     const bt::CompileOptions& options) {
    const bt::Properties values = collect(settings.members(), [](const Json::Member& setting) {
        return bt::Property{setting.key, expr::Literal::of(setting.value)};
    });
    Findings findings;
    bt::Compilation out{registry, options, findings};
    compile(*machine, values, out);
    throw_if_errors(findings);
    add_state_code(*machine, registry, out);
    throw_if_errors(findings);
    compiled_ = std::make_shared<Compiled>(std::move(machine), out);
    compiled_->settings = values;
}

expr::Slot Behaviour::slot(std::string_view name) {
    const bool is_param = scope().constants.contains(name);
    if ((scope().find(name) && !is_param) || machine().origin == expr::Origin::replay) return add_slot(name);
    const std::string asked = "the game asks for the slot of " + quote(name);
    if (is_param) {
        throw_error(rules::unknown_name, {machine().source},
                    asked + ", which is a parameter, and so is fixed when it is compiled; make it an input");
    }
    const std::string hint = suggest(name, collect(scope().names(), &expr::Scope::Name::text));
    throw_error(rules::unknown_name, {machine().source},
                asked + ", which nothing here uses" + (hint.empty() ? "; use add_slot() if it need not" : hint));
}

expr::Slot Behaviour::add_slot(std::string_view name) {
    if (compiled_->has_agents && !scope().find(name))
        throw std::logic_error("add the slot of " + std::string(name) + " before making any agent");
    return compiled_->scope.provide(name);
}

void Behaviour::require_names(const std::vector<std::string>& provided) const {
    Findings findings;
    for (const expr::Scope::Name& name : scope().names()) {
        if (name.is_written || !name.first_read.source) continue;
        if (scope().find(name.text) == compiled_->brain.program().time) continue;
        findings.add(rules::unknown_name, name.first_read,
                     quote(name.text) + " is not a sensor, and nothing writes it" + suggest(name.text, provided));
    }
    throw_if_errors(findings);
}

bt::Agent Behaviour::agent(Random random) const {
    compiled_->has_agents.store(true, std::memory_order_relaxed);
    bt::Agent agent = compiled_->brain.agent(random);
    agent.blackboard.resize(scope().names().size());
    return agent;
}

std::optional<expr::Slot> Behaviour::find_event(std::string_view name) {
    return contains(machine().events, name) ? std::optional(add_slot(name)) : std::nullopt;
}

void Behaviour::send(bt::Agent& agent, expr::Slot event, expr::Value payload) const {
    require_own(agent);
    if (!contains(compiled_->brain.program().events, event))
        throw std::logic_error(R"(only a name among the machine's "events" can be sent)");
    agent.blackboard[event] = payload;
}

std::optional<bt::Status> Behaviour::tick(bt::Agent& agent, bt::Context& context) const {
    require_own(agent);
    if (compiled_->is_observed != (context.observer != nullptr)) [[unlikely]] {
        if (compiled_->is_observed)
            throw std::logic_error("an observed brain was ticked with no observer; in a match, use sim::think");
        context.observer = nullptr;
    }
    return compiled_->brain.tick(agent, context);
}

void Behaviour::halt(bt::Agent& agent, bt::Time now, void* host) const {
    require_own(agent);
    runtime::Observer nobody;
    bt::Context context = agent.at(now, host);
    context.observer = &nobody;
    compiled_->brain.halt(agent, context);
}

void Behaviour::plan_sleep(bt::Agent& agent, bt::Sleep& sleep, bt::Time now, void* host) const {
    require_own(agent);
    sleep.until = 0;
    Random scratch = agent.random;
    bt::Context context{agent.blackboard, now, &scratch, host};
    if (!compiled_->is_observed) compiled_->brain.plan_sleep(agent, context, sleep);
}

Recorder Behaviour::recorder(const bt::Agent& agent, double seconds, std::size_t most_bytes) const {
    require_own(agent);
    if (compiled_->is_observed) throw std::logic_error("an observed brain cannot be recorded");
    // A recording is of the file that the same sources would give, whose agents have the same memory.
    const std::uint64_t fingerprint = runtime::checksum(compile_to_file(machine(), compiled_->settings));
    auto tape = runtime::Tape::make(agent, fingerprint, seconds, most_bytes, runtime::Tape::Writes::compared);
    if (!tape) throw std::logic_error("a recorder needs more than 0 seconds, and enough bytes for eight ticks");
    return Recorder(std::move(tape));
}

const State& Behaviour::state(const bt::Agent& agent) const {
    require_own(agent);
    const std::vector<State>& states = machine().states;
    const bool is_in_one = agent.state != runtime::none && agent.state >= in_program(0);
    const State* state = &states[is_in_one ? agent.state - in_program(0) : machine().initial];
    while (state->initial) state = &states[*state->initial];
    return *state;
}

const Machine& Behaviour::machine() const { return *compiled_->machine; }
const expr::Scope& Behaviour::scope() const { return compiled_->scope; }
const expr::Expression& Behaviour::expression(runtime::Index index) const { return compiled_->expressions.at(index); }

void Behaviour::require_own(const bt::Agent& agent) const {
    if (agent.brain != &compiled_->brain) [[unlikely]]
        throw std::logic_error("this agent was not made by this behaviour; get one from its agent()");
}

}  // namespace mazekit::fsm

mazekit::bt::Behaviour::Behaviour(const std::string& path, const Registry& registry, PluginPolicy plugins)
    : fsm::Behaviour(fsm::read_or_throw(path, /*is_tree=*/true, registry, plugins), fsm::Registry{registry}, {}) {}
