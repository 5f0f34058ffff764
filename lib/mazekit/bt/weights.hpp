#pragma once

#include <vector>

#include "mazekit/bt/tree.hpp"

namespace mazekit::bt {

/// Of a RandomSelector's children, where one without a RandomWeight has 1. It is empty if none has one.
std::vector<double> weights_of(const Item& selector, Findings& findings);

/// Reports each RandomWeight in the tree that can have no effect.
void check_weights(const Item& root, Findings& findings);

}  // namespace mazekit::bt
