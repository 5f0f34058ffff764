#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mazekit/cli/kept_folder.hpp"
#include "mazekit/core/temporary_folder.hpp"

namespace mazekit::cli {

/// A revision of a git repository.
struct Commit {
    /// Of the repository that holds `path`. Throws UsageError if there is none, or it lacks the revision.
    Commit(const std::string& name, const std::string& path);

    /// The files that the work tree has just as they are here, as paths from its top. Nothing if the work tree has lost
    /// a file, or has a link or a submodule otherwise.
    [[nodiscard]] std::optional<std::set<std::string>> unchanged_files() const;
    /// What it has for a file of the work tree. Throws UsageError if it has none.
    [[nodiscard]] std::string bytes_of(const std::string& path) const;

    std::string work_tree;
    std::string git_folder;
    std::string tree;

private:
    [[nodiscard]] std::string git(const std::vector<std::string>& words, const std::string& problem) const;
};

/// The files of a git revision, with its submodules, in a folder of their own. The repository's work tree and index are
/// left alone.
class Revision {
public:
    /// Of the repository that holds `path`. Throws UsageError if there is none, or it lacks the revision.
    /// With a `purpose`, the folder is kept if it can be, for later runs that have the same one.
    Revision(const std::string& name, const std::string& path, const std::string& purpose = {});

    /// Null if the folder goes when this does.
    [[nodiscard]] const KeptFolder* kept() const { return kept_.get(); }

    /// Whether a path leads into the work tree, and so to a file as it is today.
    [[nodiscard]] bool is_in_work_tree(const std::string& path) const;

    /// Where a path of the work tree would be in this copy. Any other path stays as it is.
    [[nodiscard]] std::string place_of(const std::string& path) const;

    /// The same, but it throws UsageError if the revision lacks it.
    [[nodiscard]] std::string copy_of(const std::string& path) const;

    /// Whether a path leads into this copy.
    [[nodiscard]] bool holds(const std::string& path) const { return path.starts_with(files_); }

    /// The revision's files that the work tree has changed or lacks, from the working folder.
    [[nodiscard]] std::vector<std::string> changed_files() const;

private:
    /// The main one, or a submodule.
    struct Repository {
        std::string git_folder;
        std::string work_tree;
        std::string index;  ///< ours, which holds the revision

        /// Gives what git printed. If it fails, this throws a UsageError that starts with `problem`.
        std::string git(const std::vector<std::string>& words, const std::string& problem) const;
    };

    void copy_files(Repository repository, const std::string& tree, const std::string& into);
    void copy_submodule(const Repository& parent, const std::string& path, const std::string& commit,
                        const std::string& into);
    void redirect_link(const std::string& link) const;

    std::string name_;
    std::string work_tree_;
    TemporaryFolder folder_;
    std::unique_ptr<KeptFolder> kept_;
    std::string files_;
    std::vector<Repository> repositories_;
};

}  // namespace mazekit::cli
