#include "project_folder.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <system_error>
#include <utility>

#include "http.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/hash.hpp"
#include "mazekit/core/input.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/walk.hpp"
#include "mazekit/owl/check_project.hpp"
#include "mazekit/owl/plugin_host.hpp"
#include "mazekit/owl/starter.hpp"
#include "mazekit/owl/tree_files.hpp"

namespace mazekit::edit {
namespace {

std::string version_of_file(const std::string& path) {
    try {
        return version_of_text(InputFile(path).read_all(limits::file_bytes).value_or(""));
    } catch (const std::system_error&) {
        return "";
    }
}

Refusal not_a_tree(const std::string& name) {
    return {status::forbidden, quote(name) + " is not a tree inside this project"};
}

/// For text that is not JSON, such as a tree with merge markers. A tsconfig.json with comments is not one.
bool is_broken_tree(std::string_view text) {
    const auto mentions = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
    return trim(text, " \t\n").empty() || mentions(R"("childNodes")") || mentions(R"("type")");
}

/// A node alone, whose type the project may no longer have.
bool is_lone_node(const Json& root) {
    constexpr std::array<std::string_view, 6> keys{"type", "name", "label", "comment", "properties", "params"};
    const auto is_known = [&](const Json::Member& member) { return contains(keys, member.key); };
    return root["type"].is_string() && (root["name"].text() == "rootNode" || root.has("decorators") ||
                                        root.has("services") || std::ranges::all_of(root.members(), is_known));
}

}  // namespace

std::string version_of_text(std::string_view bytes) { return hex(hash(bytes)); }

ProjectFolder::ProjectFolder(const std::string& folder, bt::PluginPolicy plugins)
    : plugins_(plugins), folder_(path_in("", relative_path(folder_of(owl::locate_project(folder))))) {
    refresh();
    if (!workspace_) throw InputError(findings_);
    static_cast<void>(runs_plugin());  // which throws unless the user has chosen
}

void ProjectFolder::refresh() {
    const std::string project = path_in(folder_, owl::project_file);
    const std::string stamp = version_of_file(project) + '-' + version_of_file(path_in(folder_, owl::plugin_file));
    if (stamp == std::exchange(stamp_, stamp)) return;
    findings_ = {};
    if (!path_exists(project)) {
        return findings_.add(rules::unreadable_file, whole_file(project), "the project's file is gone; put it back");
    }
    auto workspace = std::make_unique<owl::Workspace>(plugins_);
    const owl::Workspace::Home& home = workspace->home_of(project);
    findings_ = home.findings;
    if (!home.catalogue) return;
    owl::check_project(*home.catalogue->project, home.catalogue->values, findings_);
    workspace_ = std::move(workspace);
    home_ = &home;
    good_stamp_ = stamp;
    failures_.clear();
    restart_plugin();
}

void ProjectFolder::restart_plugin() {
    workspace_->restart_plugins();
    plugin_process_ = std::random_device()();
}

std::string ProjectFolder::plugin_version() const { return workspace_->plugin_host().version(); }

std::string ProjectFolder::plugin_process() const { return runs_plugin() ? std::to_string(plugin_process_) : ""; }

bool ProjectFolder::is_read_only() const {
    return home_->has_plugin && plugins_.choice != bt::PluginPolicy::Choice::run;
}

std::optional<std::string> ProjectFolder::confined(const std::string& path) {
    if (path.find('\0') != std::string::npos) return std::nullopt;
    const std::string name = relative_path(path, folder_);
    if (name.empty() || name.starts_with("../") || name == owl::project_file) return std::nullopt;
    std::string real = path_in(folder_, name);
    const bool is_special = path_exists(real) && file_identity(real).empty();
    if (is_special || &workspace_->home_of(real) != home_) return std::nullopt;
    return real;
}

bool ProjectFolder::is_tree(const std::string& path) {
    if (known_trees_.contains(path)) return true;
    if (!owl::is_named_like_a_tree(path) || name_of(path) == "package.json") return false;
    const auto is_root = [this](const Json& root) {
        return owl::looks_like_tree(root, &catalogue()) || is_lone_node(root);
    };
    Findings ignored;
    const SourcePtr source = peek_source(path);
    const std::optional<Document> written = parse_document(source, ignored);
    if (!written) return !source || is_broken_tree(source->text);
    if (is_root(written->root)) return true;
    const std::optional<Document> loaded = load_unless_failed(path, ignored);
    return loaded && is_root(loaded->root);
}

std::string ProjectFolder::path_of(const std::string& name) {
    const std::optional<std::string> path = confined(path_in(folder_, name));
    if (!path || !is_tree(*path)) throw not_a_tree(name);
    if (path_exists(*path)) known_trees_.insert(*path);
    return *path;
}

std::optional<Document> ProjectFolder::load_unless_failed(const std::string& path, Findings& findings) {
    const std::string version = version_of_file(path);
    if (!failures_.contains(path) || failures_[path].version != version) {
        Findings found;
        if (std::optional<Document> loaded = workspace_->load(path, found)) return loaded;
        failures_[path] = {version, found};
        restart_plugin();
    }
    findings.merge(failures_[path].findings);
    return std::nullopt;
}

std::vector<std::string> ProjectFolder::tree_names() {
    Findings ignored;
    std::vector<std::string> names;
    for (const FoundFile& file : walk({{folder_.empty() ? "." : folder_}}, ignored)) {
        const std::optional<std::string> path = confined(file.path);
        if (path && is_tree(*path)) names.push_back(name_for(*path));
    }
    return names;
}

std::string ProjectFolder::name_for(const std::string& path) const { return relative_path(path, folder_); }

std::string ProjectFolder::adopt(const std::string& path) {
    const std::optional<std::string> inside = confined(path);
    if (!inside) throw not_a_tree(path);
    known_trees_.insert(*inside);
    return name_for(*inside);
}

std::string ProjectFolder::version_of(const std::string& name) { return version_of_file(path_of(name)); }

Document ProjectFolder::read(const std::string& name) {
    const std::string path = path_of(name);
    if (!path_exists(path)) throw Refusal(status::not_found, "there is no tree " + quote(name));
    Findings findings;
    std::optional<Document> written = read_document(path, findings);
    if (!written) throw InputError(findings);
    return std::move(*written);
}

Json ProjectFolder::load(const Document& written) {
    restart_plugin();
    Findings findings;
    std::optional<Document> loaded = workspace_->load(written, findings);
    if (!loaded) restart_plugin();  // one that hung is never called again
    const std::unique_ptr<bt::Tree> tree = loaded ? workspace_->tree(*loaded, findings) : nullptr;
    if (!tree) throw InputError(findings);
    failures_.erase(written.path());
    return owl::in_saved_form(loaded->root);
}

Json ProjectFolder::load(const std::string& name, const Json& written) {
    return load(made_document(path_of(name), written));
}

void ProjectFolder::create(const std::string& name) {
    if (path_exists(path_in(folder_, name))) throw UsageError(quote(name) + " is there already");
    const std::string path = path_of(name);
    restart_plugin();
    owl::create_tree(path, *workspace_);
}

bt::Forest ProjectFolder::check(const std::string& name, const Json& tree, Findings& findings) {
    const std::string path = path_of(name);
    const Document document = made_document(path, tree);
    // Text that was typed for a time is drawn and marked beside the other findings, though it cannot be saved.
    std::unique_ptr<bt::Tree> read = owl::read_any_tree(document, home_->catalogue, findings);
    if (!tree["type"].is_string()) throw InputError(findings);
    const auto read_subtree = [this](const std::string& subtree, Findings& found) {
        const std::optional<std::string> inside = confined(subtree);
        const std::optional<Document> loaded = inside ? load_unless_failed(*inside, found) : std::nullopt;
        // As a made document, so that its findings name their items.
        return loaded ? workspace_->tree(made_document(*inside, owl::in_saved_form(loaded->root)), found) : nullptr;
    };
    bt::Forest forest(bt::Forest::Reader{file_identity, read_subtree});
    forest.adopt(path, std::move(read));
    forest.link(findings);
    owl::check_parameters(forest, {}, findings);
    return forest;
}

std::string ProjectFolder::save(const std::string& name, const Json& tree, const std::string& version) {
    const std::string path = path_of(name);
    if (is_read_only()) throw UsageError("this project has a plugin, so its trees are read-only without --plugins");
    if (!good_stamp_.ends_with('-' + version_of_file(path_in(folder_, owl::plugin_file))))
        throw UsageError("the plugin has changed, and cannot be loaded until owl-bt.json is mended");
    Findings findings;
    if (!owl::read_tree(made_document(path, tree), home_->catalogue, findings)) throw InputError(findings);
    const auto require_version = [&] {
        if (version_of_file(path) != version) throw Refusal(status::conflict, quote(name) + " has changed on disk");
    };
    require_version();  // onTreeSave may write other files, so it sees only what is going to be saved
    std::optional<std::string> text = workspace_->text_to_save(path, tree, findings);
    if (!text) {
        restart_plugin();
        throw InputError(findings);
    }
    require_version();  // it may also be slow
    make_folder(folder_of(path));
    write_file(path, *text, Replace::anything);
    return std::move(*text);
}

}  // namespace mazekit::edit
