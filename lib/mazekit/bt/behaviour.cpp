#include "mazekit/bt/behaviour.hpp"

#include "mazekit/bt/tree_files.hpp"
#include "mazekit/core/error.hpp"

namespace mazekit::bt {
namespace {

Program compile_file(const std::string& path, const Registry& registry, PluginPolicy plugins, expr::Scope& scope) {
    Workspace workspace(plugins, registry.implemented());
    const Forest forest = read_whole_tree(path, workspace);
    Findings findings;
    Program program(*forest.trees().front(), registry, scope, findings);
    throw_if_errors(findings);
    return program;
}

}  // namespace

Behaviour::Behaviour(const std::string& path, const Registry& registry, PluginPolicy plugins)
    : program_(compile_file(path, registry, plugins, scope_)) {}

}  // namespace mazekit::bt
