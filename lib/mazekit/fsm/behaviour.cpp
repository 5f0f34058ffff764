#include "mazekit/fsm/behaviour.hpp"

#include "mazekit/core/error.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::fsm {
namespace {

MachinePtr read_or_throw(const std::string& path, const Registry& registry, bt::PluginPolicy plugins) {
    bt::Workspace workspace(plugins, registry.implemented());
    Findings findings;
    MachinePtr machine = read_machine(path, workspace, findings);
    throw_if_errors(findings);
    return machine;
}

Program compile_or_throw(const MachinePtr& machine, const Registry& registry, const Json& settings,
                         const bt::CompileOptions& options, expr::Scope& scope) {
    for (const auto& [name, standard] : machine->params.members()) {
        scope.define(name, expr::Value::of_json(settings.has(name) ? settings[name] : standard));
    }
    Findings findings;
    Program program(machine, registry, scope, findings, options);
    throw_if_errors(findings);
    return program;
}

}  // namespace

Behaviour::Behaviour(const std::string& path, const Registry& registry, bt::PluginPolicy plugins)
    : Behaviour(read_or_throw(path, registry, plugins), registry, {}) {}

Behaviour::Behaviour(const MachinePtr& machine, const Registry& registry, const Json& settings,
                     const bt::CompileOptions& options)
    : program_(compile_or_throw(machine, registry, settings, options, scope_)) {}

void Behaviour::require_names(const std::vector<std::string>& provided) const {
    Findings findings;
    for (const expr::Scope::Name& name : scope_.names()) {
        if (name.is_written) continue;
        findings.add(rules::unknown_name, name.first_read,
                     quote(name.text) + " is not a sensor, and nothing writes it" + suggest(name.text, provided));
    }
    throw_if_errors(findings);
}

}  // namespace mazekit::fsm
