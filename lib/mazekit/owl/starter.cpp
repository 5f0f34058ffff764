#include "mazekit/owl/starter.hpp"

#include "mazekit/core/embedded.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::owl {
namespace {

/// The project's Selector, or else its first composite.
const Type* root_type(const Project& project) {
    const Type* best = nullptr;
    for (const Type& type : project.list(Kind::node).types) {
        if (type.is_abstract() || !type.is_composite()) continue;
        if (best == nullptr || lowercase(type.name()) == "selector") best = &type;
    }
    return best;
}

}  // namespace

std::string create_project(const std::string& folder) {
    std::string path = path_in(folder, project_file);
    make_folder(folder);
    write_file(path, embedded("owl/starter.json"), Replace::nothing);
    return path;
}

void create_tree(const std::string& path, Workspace& workspace) {
    const Workspace::Home& home = workspace.home_of(path);
    if (home.project_path.empty()) {
        throw UsageError(path + " would be in no project; `mazekit-tree init` starts an owl-bt.json");
    }
    throw_if_errors(home.findings);
    const Type* root = root_type(*home.catalogue->project);
    if (root == nullptr) throw UsageError(home.project_path + " has no composite node type to start a tree with");
    Findings findings;
    workspace.save(path, Json::object({{"type", root->name()}, {"name", "rootNode"}}), Replace::nothing, findings);
    throw_if_errors(findings);
}

}  // namespace mazekit::owl
