#pragma once

#include "mazekit/bt/forest.hpp"
#include "mazekit/core/json.hpp"

namespace mazekit::owl {

/// The forest's first tree as an engine wants it: each item's properties in declared order with defaults filled in, and
/// its description rendered. `inline_subtrees` also puts parameters' values where they are used. Throws InputError if
/// one does not fit there, or the result would be too deep or too large to load.
Json resolve(const bt::Forest& forest, bool inline_subtrees);

}  // namespace mazekit::owl
