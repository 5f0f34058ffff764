#pragma once

#include <functional>
#include <string>

namespace mazekit::map {

/// An earlier version of some files. Paths are those of the files as they are now.
struct Earlier {
    std::string root;  ///< the folder or file of which it is a version

    /// Whether it has a file that is not there now.
    std::function<bool()> has_lost_files;
    /// It is so for a file that it lacks, too.
    std::function<bool(const std::string& path)> differs;
    /// The bytes that a file had. Throws std::runtime_error if it had none.
    std::function<std::string(const std::string& path)> bytes_of;
    /// Where all of `root` is as it was. That may take a while to make, and so is asked for only where it is needed.
    std::function<std::string()> copy;

    /// One that is on the disk already.
    static Earlier at(const std::string& old_root, const std::string& root);
};

}  // namespace mazekit::map
