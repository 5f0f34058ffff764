#pragma once

#include "mazekit/map/diff/change.hpp"
#include "mazekit/map/diff/contents.hpp"

namespace mazekit::map {

/// What was done to one level.
struct Edits {
    std::vector<Change> changes;             ///< with no `level`
    Point shift;                             ///< how far all of it has moved
    std::map<std::string, std::string> ids;  ///< those that its objects now have, by those that they had
};

Edits find_edits(const Contents& before, const Contents& now);

// These are its steps. They take the shift from `edits`.
void add_tile_edits(const Contents& before, const Contents& now, Edits& edits);
void add_object_edits(const Contents& before, const Contents& now, Edits& edits);

/// Each difference between two things, as in "gold 5 → 500".
std::vector<std::string> differences(const Traits& before, const Traits& now);

}  // namespace mazekit::map
