#pragma once

#include "mazekit/bt/forest.hpp"

/// Trees in a form that needs no project and no other file, as a replay stores them. Each item's `type` is what it
/// runs as, its `properties` are all filled in, and a subtree is named by its position in the list.
namespace mazekit::bt {

/// A list, in the order of the forest's trees.
Json to_standalone(const Forest& forest);

/// An empty forest whose trees are those of such a list, by the paths "0", "1" and so on.
Forest standalone_forest(const Document& document, const Json& trees, const Implemented& implemented);

}  // namespace mazekit::bt
