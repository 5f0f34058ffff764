#include "project_folder.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "http.hpp"
#include "mazekit/bt/check_project.hpp"
#include "mazekit/bt/plugin_host.hpp"
#include "mazekit/bt/tree_files.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/hash.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/walk.hpp"

namespace mazekit::edit {
namespace {

std::string version_of_file(const std::string& path) {
    try {
        return hex(hash(InputFile(path).read_all(limits::file_bytes).value_or("")));
    } catch (const std::system_error&) {
        return "";
    }
}

Refusal not_a_tree(const std::string& name) {
    return {status::forbidden, quote(name) + " is not a tree inside this project"};
}

}  // namespace

ProjectFolder::ProjectFolder(const std::string& folder, bt::PluginPolicy plugins)
    : plugins_(plugins), folder_(path_in("", relative_path(folder_of(bt::locate_project(folder))))) {
    refresh();
    if (!workspace_) throw InputError(findings_);
    static_cast<void>(workspace_->runs_plugin(*home_));  // which throws unless the user has chosen
}

void ProjectFolder::refresh() {
    const std::string project = path_in(folder_, bt::project_file);
    const std::string plugin = version_of_file(path_in(folder_, bt::plugin_file));
    const std::string stamp = version_of_file(project) + '-' + plugin;
    if (stamp == std::exchange(stamp_, stamp)) return;
    findings_ = {};
    if (!path_exists(project)) {
        return findings_.add(rules::unreadable_file, whole_file(project), "the project's file is gone; put it back");
    }
    auto workspace = std::make_unique<bt::Workspace>(plugins_);
    const bt::Workspace::Home& home = workspace->home_of(project);
    findings_ = home.findings;
    if (!home.catalogue) return;
    bt::check_project(*home.catalogue->project, home.catalogue->values, findings_);
    workspace_ = std::move(workspace);
    home_ = &home;
    plugin_version_ = plugin;
}

bool ProjectFolder::is_read_only() const {
    return home_->has_plugin && plugins_.choice != bt::PluginPolicy::Choice::run;
}

std::optional<std::string> ProjectFolder::confined(const std::string& path) {
    if (path.find('\0') != std::string::npos) return std::nullopt;
    const std::string name = relative_path(path, folder_);
    if (name.empty() || name.starts_with("../") || name == bt::project_file) return std::nullopt;
    std::string real = path_in(folder_, name);
    const bool is_special = path_exists(real) && file_identity(real).empty();
    if (is_special || &workspace_->home_of(real) != home_) return std::nullopt;
    return real;
}

std::string ProjectFolder::path_of(const std::string& name) {
    const std::optional<std::string> path = confined(path_in(folder_, name));
    if (path && known_trees_.contains(*path)) return *path;
    if (!path || !bt::is_named_like_a_tree(*path)) throw not_a_tree(name);
    if (!path_exists(*path)) throw Refusal(status::not_found, "there is no tree " + quote(name));
    Findings findings;
    const std::optional<Document> document = workspace_->load(*path, findings);
    if (!document) throw InputError(findings);
    if (!bt::looks_like_tree(document->root, &catalogue())) throw not_a_tree(name);
    return *known_trees_.insert(*path).first;
}

std::vector<std::string> ProjectFolder::tree_names() {
    Findings ignored;
    std::vector<std::string> names;
    for (const FoundFile& file : walk({{folder_.empty() ? "." : folder_}}, ignored)) {
        const std::optional<std::string> path =
            bt::is_named_like_a_tree(file.path) ? confined(file.path) : std::nullopt;
        if (!path) continue;
        const std::optional<Document> document = workspace_->load(*path, ignored);
        if (!document || bt::looks_like_tree(document->root, &catalogue()))
            names.push_back(relative_path(*path, folder_));
    }
    return names;
}

std::string ProjectFolder::adopt(const std::string& path) {
    const std::optional<std::string> inside = confined(path);
    if (!inside) throw not_a_tree(path);
    known_trees_.insert(*inside);
    return relative_path(*inside, folder_);
}

std::string ProjectFolder::version_of(const std::string& name) { return version_of_file(path_of(name)); }

Json ProjectFolder::load(const std::string& name) {
    Findings findings;
    const std::unique_ptr<bt::Tree> tree = workspace_->tree(path_of(name), findings);
    if (!tree) throw InputError(findings);
    return bt::in_saved_form(tree->document.root);
}

bt::Forest ProjectFolder::check(const std::string& name, const Json& tree, Findings& findings) {
    const std::string path = path_of(name);
    const Document document = made_document(path, tree);
    std::unique_ptr<bt::Tree> read = workspace_->tree(document, findings);
    if (!read && !tree["type"].is_string()) throw InputError(findings);
    // Text that was typed for a time is drawn and marked, though it cannot be saved.
    if (!read) read = std::make_unique<bt::Tree>(document, home_->catalogue);
    const auto read_subtree = [this](const std::string& subtree, Findings& found) {
        const std::optional<std::string> inside = confined(subtree);
        return inside ? workspace_->tree(*inside, found) : nullptr;
    };
    bt::Forest forest(bt::Forest::Reader{file_identity, read_subtree});
    forest.adopt(path, std::move(read));
    forest.link(findings);
    return forest;
}

std::string ProjectFolder::save(const std::string& name, const Json& tree, const std::string& version) {
    const std::string path = path_of(name);
    if (is_read_only()) throw UsageError("this project has a plugin, so its trees are read-only without --plugins");
    if (version_of_file(path_in(folder_, bt::plugin_file)) != plugin_version_)
        throw UsageError("the plugin has changed, and cannot be loaded until owl-bt.json is mended");
    Findings findings;
    if (!bt::read_tree(made_document(path, tree), home_->catalogue, findings)) throw InputError(findings);
    const std::optional<std::string> text = workspace_->text_to_save(path, tree, findings);
    if (!text) {
        stamp_.clear();  // a workspace never calls a plugin again once it has hung, so the next try needs a new one
        throw InputError(findings);
    }
    if (version_of_file(path) != version) throw Refusal(status::conflict, quote(name) + " has changed on disk");
    make_folder(folder_of(path));
    write_file(path, *text, Replace::anything);
    return hex(hash(*text));
}

}  // namespace mazekit::edit
