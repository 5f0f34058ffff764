#pragma once

#include <functional>
#include <memory>
#include <string>

#include "mazekit/process/file.hpp"

namespace mazekit::cli {

/// A folder in the user's cache that outlasts this run, and that no other run uses meanwhile. The cache holds a few,
/// and the one that was used longest ago makes room. It is outside any work tree, since engines and package managers
/// look for files in the folders above their own.
class KeptFolder {
public:
    /// The folder of that name, just as its last build left it, or else empty. Null if all are in use, or if the cache
    /// cannot be written.
    static std::unique_ptr<KeptFolder> open(const std::string& name);

    [[nodiscard]] const std::string& path() const { return path_; }

    /// What the folder holds after `work` is what the next run gets. If that does not return, the next run gets
    /// nothing.
    void build(const std::function<void()>& work) const;

    /// For open().
    KeptFolder(const std::string& place, const std::string& name);

private:
    /// Removes what was added since the build. False if anything else differs, or there was none.
    [[nodiscard]] bool restore() const;

    std::string path_;
    std::string list_;  ///< the file that lists what the build left
    process::File lock_;
};

}  // namespace mazekit::cli
