#pragma once

#include "mazekit/bt/tree.hpp"

namespace mazekit::bt {

/// The tree as an engine wants it: each item's properties in declared order with defaults filled in, and its
/// description rendered. With `inline_subtrees` the tree must be of a linked forest. Throws InputError if the result
/// would be too deep or too large to load.
Json resolve(const Tree& tree, bool inline_subtrees);

}  // namespace mazekit::bt
