#pragma once

#include <string>

#include "mazekit/core/temporary_folder.hpp"

namespace mazekit::cli {

/// The files of a git revision, in a temporary folder. The repository's own work tree and index are left alone.
class Revision {
public:
    /// Of the repository that holds `path`. Throws UsageError if there is none, or it lacks the revision.
    Revision(const std::string& name, const std::string& path);

    /// Where a file or folder of the work tree is in this copy. Throws UsageError if the revision lacks it.
    [[nodiscard]] std::string copy_of(const std::string& path) const;

    /// Whether a path leads into this copy.
    [[nodiscard]] bool holds(const std::string& path) const { return path.starts_with(files_); }

private:
    std::string name_;
    std::string work_tree_;
    TemporaryFolder folder_;
    std::string files_;
};

}  // namespace mazekit::cli
