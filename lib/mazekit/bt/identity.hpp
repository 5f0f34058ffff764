#pragma once

#include "mazekit/bt/tree.hpp"
#include "mazekit/runtime/outline.hpp"

namespace mazekit::bt {

/// It depends only on the tree's files and its parameters' values, and not on how the tree is compiled.
runtime::Identity identity_of(const Item& item, runtime::Index owner);

}  // namespace mazekit::bt
