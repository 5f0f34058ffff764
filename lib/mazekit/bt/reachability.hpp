#pragma once

#include "mazekit/bt/tree.hpp"

namespace mazekit::bt {

/// Reports `unreachable-node`. It reasons only about types that are built-ins by their own name, since a base may have
/// been chosen for its icon alone.
void check_reachability(const Item& root, Findings& findings);

}  // namespace mazekit::bt
