#pragma once

#include <string>
#include <vector>

#include "mazekit/owl/diff.hpp"
#include "mazekit/owl/workspace.hpp"

namespace mazekit::fsm {

struct Difference {
    std::vector<owl::Change> changes;
    Findings new_errors;
};

/// Compares the trees and machines in two copies of a folder, each of which may be given as its project file. A file
/// that only breaks rules can still be compared. This throws InputError if one cannot be read at all, since it would
/// seem to have been removed.
Difference diff_folders(const std::string& before, const std::string& after, const std::vector<std::string>& exclude,
                        owl::Workspace& workspace, unsigned jobs);

}  // namespace mazekit::fsm
