#include "mazekit/bt/behaviour.hpp"

#include "mazekit/bt/parameters.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/owl/tree_files.hpp"

namespace mazekit::bt {
namespace {

Program compile_file(const std::string& path, const Registry& registry, PluginPolicy plugins, expr::Scope& scope) {
    owl::Workspace workspace(plugins, registry.implemented());
    const Forest forest = owl::read_whole_tree(path, workspace);
    Findings findings;
    TreeUses uses({}, {});
    const Tree* tree = uses.use(*forest.trees().front(), {}, findings);
    throw_if_errors(findings);
    Program program(*tree, registry, scope, findings);
    throw_if_errors(findings);
    return program;
}

}  // namespace

Behaviour::Behaviour(const std::string& path, const Registry& registry, PluginPolicy plugins)
    : program_(compile_file(path, registry, plugins, scope_)) {}

}  // namespace mazekit::bt
