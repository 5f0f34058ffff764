#include "mazekit/owl/workspace.hpp"

#include <fmt/format.h>

#include "mazekit/core/error.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/owl/plugin_host.hpp"
#include "mazekit/owl/rules.hpp"

namespace mazekit::owl {

Workspace::Workspace(bt::PluginPolicy policy, bt::Implemented implemented)
    : policy_(policy),
      implemented_(std::move(implemented)),
      plugins_(std::make_shared<PluginHost>(process::Seconds(policy.limit_seconds))) {}

Workspace::Workspace(const Workspace& other, bt::Implemented implemented)
    : policy_(other.policy_), implemented_(std::move(implemented)), plugins_(other.plugins_) {}

const Workspace::Home& Workspace::home_of(const std::string& file) {
    const std::scoped_lock lock(mutex_);
    const Home*& known = by_folder_[folder_of(file)];
    if (known != nullptr) return *known;
    const std::optional<std::string> path = find_above(folder_of(file), project_file);
    const auto [entry, is_new] = by_project_.try_emplace(path ? real_path(folder_of(*path)) : "");
    Home& home = entry->second;
    if (path && is_new) {
        home.project_path = *path;
        if (ProjectPtr project = read_project(*path, home.findings)) {
            home.has_plugin = path_exists(plugin_path(*project));
            note_input(plugin_path(*project));
            home.catalogue = std::make_shared<Catalogue>(std::move(project), implemented_);
        }
    }
    return *(known = &home);
}

bool Workspace::runs_plugin(const Home& home) const {
    if (home.has_plugin && policy_.choice == bt::PluginPolicy::Choice::undecided) {
        throw UsageError(plugin_path(*home.catalogue->project) +
                         " is a plugin: code that can change how this project's trees are read. Pass --plugins to run "
                         "it, or --no-plugins to read the trees as they are");
    }
    return home.has_plugin && policy_.choice == bt::PluginPolicy::Choice::run;
}

void Workspace::restart_plugins() { plugins_ = std::make_shared<PluginHost>(process::Seconds(policy_.limit_seconds)); }

std::optional<Document> Workspace::load(const std::string& path, Findings& findings) {
    const Home& home = home_of(path);
    if (!home.project_path.empty() && !home.catalogue) {
        findings.merge(home.findings);
        return std::nullopt;
    }
    static_cast<void>(runs_plugin(home));  // which throws unless the user has chosen
    std::optional<Document> written = read_document(path, findings);
    return written ? load(std::move(*written), findings) : std::nullopt;
}

std::optional<Document> Workspace::load(Document written, Findings& findings) {
    const Home& home = home_of(written.path());
    if (!runs_plugin(home)) return written;
    const auto answer = plugins_->call(*home.catalogue->project, "onTreeLoad", written.path(), written.root, findings);
    if (!answer) return std::nullopt;
    return answer->tree ? made_document(written.path(), *answer->tree) : written;
}

std::unique_ptr<bt::Tree> Workspace::tree(const Document& document, Findings& findings) {
    const Home& home = home_of(document.path());
    if (home.project_path.empty()) {
        findings.add(rules::no_project, document.at(document.root),
                     "there is no owl-bt.json in this tree's folder or above it; `mazekit-tree init` starts one");
    }
    return home.catalogue ? read_tree(document, home.catalogue, findings) : nullptr;
}

std::unique_ptr<bt::Tree> Workspace::tree(const std::string& path, Findings& findings) {
    const std::optional<Document> document = load(path, findings);
    return document ? tree(*document, findings) : nullptr;
}

bt::Forest Workspace::forest() {
    return bt::Forest(
        {file_identity, [this](const std::string& path, Findings& findings) { return tree(path, findings); }});
}

std::optional<std::string> Workspace::text_to_save(const std::string& path, const Json& tree, Findings& findings) {
    const Home& home = home_of(path);
    const Json saved = in_saved_form(tree);
    if (!runs_plugin(home)) return to_text(saved, json_style::javascript);
    const auto answer = plugins_->call(*home.catalogue->project, "onTreeSave", path, saved, findings);
    if (!answer) return std::nullopt;
    if (!answer->veto) return to_text(answer->tree.value_or(saved), json_style::javascript);
    findings.add(rules::plugin_veto, whole_file(path),
                 fmt::format("{} refuses to save this tree{}{}", plugin_path(*home.catalogue->project),
                             answer->veto->empty() ? "" : ": ", *answer->veto));
    return std::nullopt;
}

bool Workspace::save(const std::string& path, const Json& tree, Replace replace, Findings& findings) {
    if (const Home& home = home_of(path); home.has_plugin && !runs_plugin(home)) {
        throw UsageError(
            fmt::format("under --no-plugins, the trees of a project with a plugin are read-only; pass "
                        "--plugins to write {}",
                        path));
    }
    const std::optional<std::string> text = text_to_save(path, tree, findings);
    if (!text) return false;
    make_folder(folder_of(path));
    write_file(path, *text, replace);
    return true;
}

}  // namespace mazekit::owl
