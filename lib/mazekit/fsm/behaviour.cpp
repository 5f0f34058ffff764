#include "mazekit/fsm/behaviour.hpp"

#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/read.hpp"

namespace mazekit::fsm {
namespace {

MachinePtr read_or_throw(const std::string& path, const Registry& registry, bt::PluginPolicy plugins) {
    owl::Workspace workspace(plugins, registry.implemented());
    Findings findings;
    MachinePtr machine = read_machine(path, workspace, findings);
    throw_if_errors(findings);
    return machine;
}

Program compile_or_throw(const MachinePtr& machine, const Registry& registry, const Json& settings,
                         const bt::CompileOptions& options, expr::Scope& scope) {
    const auto setting = [](const Json::Member& each) { return bt::Property{each.key, expr::Literal::of(each.value)}; };
    Findings findings;
    Resolved resolved = machine->resolve(collect(settings.members(), setting), findings);
    throw_if_errors(findings);
    for (const bt::Property& param : resolved.params())
        scope.define(param.name, expr::Value::of_json(param.value.json()));
    Program program(machine, std::move(resolved), registry, scope, findings, options);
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
