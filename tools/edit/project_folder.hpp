#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mazekit/bt/forest.hpp"
#include "mazekit/owl/workspace.hpp"

namespace mazekit::edit {

/// The project being edited, and the only way to its files. A tree's name is its path from the project's folder.
/// Whatever is not a tree of this project, links resolved, gets a Refusal. It is for one thread at a time.
class ProjectFolder {
public:
    /// The project at or above `folder`. Throws InputError if it cannot be flattened.
    ProjectFolder(const std::string& folder, bt::PluginPolicy plugins);

    /// Reads the project and its plugin again if they changed. While it is broken, the last good one stands.
    void refresh();

    [[nodiscard]] const std::string& folder() const { return folder_; }
    [[nodiscard]] const owl::Catalogue& catalogue() const { return *home_->catalogue; }
    /// Changes whenever the project or its plugin does, or whether that runs.
    [[nodiscard]] std::string stamp() const { return stamp_ + (runs_plugin() ? good_stamp_ : ""); }
    [[nodiscard]] bool runs_plugin() const { return workspace_->runs_plugin(*home_); }
    /// Right after load(), a hash of the plugin and of the modules and project that it used. Empty if none runs.
    [[nodiscard]] std::string plugin_version() const;
    /// Names the plugin's process, whose onTreeSave is the only one sure to undo its onTreeLoad. Empty if none runs.
    [[nodiscard]] std::string plugin_process() const;
    /// On the project as it is on disk.
    [[nodiscard]] const Findings& findings() const { return findings_; }
    [[nodiscard]] bool is_read_only() const;
    [[nodiscard]] const bt::PluginPolicy& plugins() const { return plugins_; }

    /// In path order. A tree that cannot be loaded is among them, so that opening it says why.
    std::vector<std::string> tree_names();

    /// A file's name, whether or not it is a tree.
    [[nodiscard]] std::string name_for(const std::string& path) const;

    /// Takes a file that the user named for a tree, whatever it is called, and gives its name.
    std::string adopt(const std::string& path);

    /// Changes whenever the file does. Empty if it is gone.
    std::string version_of(const std::string& name);

    /// The file as it is written. Throws InputError if it is not JSON.
    Document read(const std::string& name);

    /// What a new process of the plugin makes of a tree's file, in saved form. Throws InputError if that is no tree.
    Json load(const Document& written);
    Json load(const std::string& name, const Json& written);

    /// Writes a tree of one composite. It replaces nothing.
    void create(const std::string& name);

    /// An unsaved tree, checked and first in a forest with its subtrees.
    bt::Forest check(const std::string& name, const Json& tree, Findings& findings);

    /// Gives the text that was written. Refuses unless the file is still at `version`; throws InputError for a veto.
    std::string save(const std::string& name, const Json& tree, const std::string& version);

private:
    struct Failure {
        std::string version;
        Findings findings;
    };

    /// The file, with links resolved, if it is one that could be a tree of this project.
    std::optional<std::string> confined(const std::string& path);
    bool is_tree(const std::string& path);
    /// The path of a file that is a tree, or where one can be written.
    std::string path_of(const std::string& name);
    /// For a tree that the user did not ask for. One that fails is not tried again until it changes, as it may hang.
    std::optional<Document> load_unless_failed(const std::string& path, Findings& findings);
    void restart_plugin();

    bt::PluginPolicy plugins_;
    std::string folder_;
    std::string stamp_;
    std::string good_stamp_;  ///< of the project that stands
    unsigned plugin_process_ = 0;
    Findings findings_;
    std::unique_ptr<owl::Workspace> workspace_;
    const owl::Workspace::Home* home_ = nullptr;
    std::map<std::string, Failure> failures_;
    /// They stay trees whatever happens to them on disk, so that they can be saved.
    std::set<std::string> known_trees_;
};

/// Changes whenever a file's bytes do.
std::string version_of_text(std::string_view bytes);

}  // namespace mazekit::edit
