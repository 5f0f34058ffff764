#pragma once

#include "mazekit/bt/forest.hpp"
#include "mazekit/core/document.hpp"

/// Trees in a form that needs no project and no other file, as a replay stores them. Each item's `type` is what it
/// runs as, its `properties` are all filled in, and a subtree is named by its position in the list.
namespace mazekit::owl {

/// An object of the values by their names.
Json to_json(const bt::Properties& values);

/// A list, in the order of the forest's trees.
Json to_standalone(const bt::Forest& forest);

/// An empty forest whose trees are those of such a list, by the paths "0", "1" and so on, or those of an object, by
/// their keys.
bt::Forest standalone_forest(const Document& document, const Json& trees, const bt::Implemented& implemented);

}  // namespace mazekit::owl
