#include "mazekit/bt/behaviour.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/fsm/read.hpp"

namespace mazekit::bt {
namespace {

fsm::MachinePtr read_tree_or_throw(const std::string& path, const Registry& registry, PluginPolicy plugins) {
    require_file(path);
    owl::Workspace workspace(plugins, registry.implemented());
    Findings findings;
    fsm::MachinePtr machine = fsm::read_lone_tree(path, workspace.forest(), whole_file(path), findings);
    throw_if_errors(findings);
    return machine;
}

}  // namespace

Behaviour::Behaviour(const std::string& path, const Registry& registry, PluginPolicy plugins)
    : fsm::Behaviour(read_tree_or_throw(path, registry, plugins), fsm::Registry{registry}, {}) {}

}  // namespace mazekit::bt
