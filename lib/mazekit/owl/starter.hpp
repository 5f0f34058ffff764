#pragma once

#include <string>

#include "mazekit/owl/workspace.hpp"

/// New projects and trees. Neither ever overwrites a file: that is a UsageError.
namespace mazekit::owl {

/// Writes a project that declares the built-ins, making the folder if need be, and gives its path.
std::string create_project(const std::string& folder);

/// Writes a tree of one composite node. Throws UsageError outside a project, and InputError if the project is broken
/// or its plugin refuses.
void create_tree(const std::string& path, Workspace& workspace);

}  // namespace mazekit::owl
