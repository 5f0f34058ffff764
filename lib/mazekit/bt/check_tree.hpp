#pragma once

#include "mazekit/bt/tree.hpp"

namespace mazekit::bt {

/// Every rule that needs only this tree and its project. A Forest runs those on subtrees.
void check_tree(const Tree& tree, Findings& findings);

}  // namespace mazekit::bt
