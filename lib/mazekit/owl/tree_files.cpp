#include "mazekit/owl/tree_files.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "mazekit/core/error.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/parallel.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/owl/check_project.hpp"

namespace mazekit::owl {
namespace {

struct ReadFile {
    const Workspace::Home* home = nullptr;  ///< set if the file is a project or a tree
    bool is_tree = false;
    std::unique_ptr<bt::Tree> tree;
    Findings findings;
    bool is_passed_over = false;
    bool is_left_out = false;  ///< a tree that the forest does without
};

bool is_plain(const bt::Tree& tree) {
    bool has_subtree = false;
    bt::Item::each(tree.root, [&](const bt::Item& item) { has_subtree |= item.built_in() == bt::BuiltIn::subtree; });
    const bool may_be_too_large = tree.source->text.size() > limits::tree_nodes;
    return !has_subtree && !tree.has_parameters && !may_be_too_large;
}

bool is_machine(const FoundFile& file) { return !file.named && file.path.ends_with(".fsm.json"); }

ReadFile read_file(const FoundFile& file, const Workspace::Home& home, Workspace& workspace,
                   const ReadOptions& options) {
    ReadFile read;
    const bool project_is_broken = !home.project_path.empty() && !home.catalogue;
    if (name_of(file.path) == project_file || project_is_broken) return {&home};
    if (options.skipped.contains(file.path)) return {.home = &home, .is_tree = true, .is_left_out = true};

    Findings loading(options.most_shown);
    bool may_be_tree = file.named || is_named_like_a_tree(file.path);
    std::optional<Document> document = may_be_tree ? std::nullopt : read_document(file.path, loading);
    may_be_tree |= document && document->root.has("childNodes");
    if (may_be_tree)
        document = home.has_plugin ? workspace.load(file.path, loading) : read_document(file.path, loading);
    if (document && !file.named && !(may_be_tree && looks_like_tree(document->root, home.catalogue.get()))) {
        read.is_passed_over = may_be_tree && name_of(file.path) != "package.json";
        return read;
    }
    read = {&home, true, nullptr, std::move(loading)};
    if (document) read.tree = workspace.tree(*document, read.findings);
    read.is_left_out =
        options.drops_plain_trees && read.tree && read.findings.empty() && !home.has_plugin && is_plain(*read.tree);
    if (read.is_left_out) read.tree.reset();
    return read;
}

}  // namespace

bool is_named_like_a_tree(std::string_view path) {
    constexpr std::string_view json = ".json";
    constexpr std::array others{".test", ".fsm", ".sim", ".replay", ".schema"};
    if (!lowercase(path).ends_with(json)) return false;
    path.remove_suffix(json.size());
    return std::ranges::none_of(others, [&](const char* ending) { return path.ends_with(ending); });
}

TreeFiles read_tree_files(const Selection& selection, Workspace& workspace, unsigned jobs, Findings& findings,
                          const ReadOptions& options) {
    std::vector<FoundFile> files = walk(selection, findings);
    std::erase_if(files, [](const FoundFile& file) { return !file.named && !lowercase(file.path).ends_with(".json"); });
    // Settled in path order first, so that how a project's path is spelled does not depend on the threads.
    const auto own_homes = collect(files, [&](const FoundFile& file) { return &workspace.home_of(file.path); });
    std::vector<ReadFile> read(files.size());
    parallel_for(files.size(), jobs,
                 [&](std::size_t i) { read[i] = read_file(files[i], *own_homes[i], workspace, options); });

    TreeFiles found{workspace.forest()};
    std::set<const Workspace::Home*> homes;
    const auto add_project = [&](const Workspace::Home* home) {
        if (home == nullptr || home->project_path.empty() || !homes.insert(home).second) return;
        found.paths.push_back(home->project_path);
        findings.merge(home->findings);
        if (!home->catalogue) return found.unread.push_back(home->project_path);
        check_project(*home->catalogue->project, home->catalogue->values, findings);
    };
    for (std::size_t i = 0; i < files.size(); ++i) {
        add_project(read[i].home);
        if (read[i].is_passed_over) found.passed_over.push_back(files[i].path);
        if (is_machine(files[i])) found.machines.push_back(files[i].path);
        if (!read[i].is_tree) continue;
        found.paths.push_back(files[i].path);
        if (read[i].is_left_out) continue;
        findings.merge(read[i].findings);
        if (!read[i].tree) found.unread.push_back(files[i].path);
        found.forest.adopt(files[i].path, std::move(read[i].tree));
    }
    const auto walked = std::ssize(found.forest.trees());
    found.forest.link(findings);
    check_parameters(found.forest, found.machines, findings);
    for (const auto& tree : found.forest.trees() | std::views::drop(walked))
        add_project(&workspace.home_of(tree->path()));
    return found;
}

bt::TreeUses check_parameters(const bt::Forest& forest, std::vector<std::string> machines, Findings& findings) {
    std::set<std::string> folders;
    for (const auto& tree : forest.trees()) {
        if (tree->has_parameters) folders.insert(tree->folder.empty() ? "." : tree->folder);
    }
    if (folders.empty() || !forest.is_bounded()) return {{}, {}};
    Findings ignored;
    for (const FoundFile& file : walk({std::vector(folders.begin(), folders.end())}, ignored)) {
        if (is_machine(file)) machines.push_back(file.path);
    }
    std::set<std::string> names;
    for (const std::string& path : machines) {
        const Json root = read_document(path, ignored).value_or(Document{}).root;
        for (const Json::Member& param : root["params"].members()) names.insert(param.key);
    }
    bt::TreeUses uses(collect(names, [](const std::string& name) { return bt::Property{name}; }), {});
    for (const auto& tree : forest.trees()) uses.use(*tree, {}, findings);
    return uses;
}

TreeFiles check_tree_files(const Selection& selection, Workspace& workspace, unsigned jobs, Findings& findings) {
    TreeFiles found = read_tree_files(selection, workspace, jobs, findings, {.drops_plain_trees = true});
    require_matches(selection, found.paths, "tree or owl-bt.json", findings);
    for (const auto& tree : found.forest.trees()) {
        const bool has_veto = workspace.runs_plugin(workspace.home_of(tree->path()));
        if (has_veto) workspace.text_to_save(tree->path(), written_form(*tree), findings);
    }
    return found;
}

bt::Forest read_whole_tree(const std::string& path, Workspace& workspace) {
    require_file(path);
    Findings findings;
    bt::Forest forest = workspace.forest();
    forest.adopt(path, workspace.tree(path, findings));
    forest.link(findings);
    throw_if_errors(findings);
    return forest;
}

}  // namespace mazekit::owl
