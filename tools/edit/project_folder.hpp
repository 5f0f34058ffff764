#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mazekit/bt/forest.hpp"
#include "mazekit/bt/workspace.hpp"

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
    [[nodiscard]] const bt::Catalogue& catalogue() const { return *home_->catalogue; }
    /// Changes whenever the project or its plugin does.
    [[nodiscard]] const std::string& stamp() const { return stamp_; }
    /// Of the plugin in use. Empty if there is none.
    [[nodiscard]] const std::string& plugin_version() const { return plugin_version_; }
    /// On the project as it is on disk.
    [[nodiscard]] const Findings& findings() const { return findings_; }
    [[nodiscard]] bool is_read_only() const;

    /// In path order. A file that cannot be loaded is among them, so that opening it says why.
    std::vector<std::string> tree_names();

    /// Takes a file that the user named for a tree, whatever it is called, and gives its name.
    std::string adopt(const std::string& path);

    /// Changes whenever the file does. Empty if it is gone.
    std::string version_of(const std::string& name);

    /// After the plugin, and in saved form. Throws InputError if it cannot be read.
    Json load(const std::string& name);

    /// An unsaved tree, checked and first in a forest with its subtrees.
    bt::Forest check(const std::string& name, const Json& tree, Findings& findings);

    /// Gives the new version. Refuses unless the file is still at `version`; throws InputError for a veto.
    std::string save(const std::string& name, const Json& tree, const std::string& version);

private:
    /// The file, with links resolved, if it is one that could be a tree of this project.
    std::optional<std::string> confined(const std::string& path);
    /// The path of a file that is a tree.
    std::string path_of(const std::string& name);

    bt::PluginPolicy plugins_;
    std::string folder_;
    std::string stamp_;
    std::string plugin_version_;
    Findings findings_;
    std::unique_ptr<bt::Workspace> workspace_;
    const bt::Workspace::Home* home_ = nullptr;
    std::set<std::string>
        known_trees_;  ///< they stay trees whatever happens to them on disk, so that they can be saved
};

}  // namespace mazekit::edit
