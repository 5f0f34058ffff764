#pragma once

#include "mazekit/map/model/level.hpp"

namespace mazekit::map {

/// A level that has a place among others.
struct Room {
    LevelInfo level;
    bool is_wanted = false;
};

/// Reports each wanted room that covers some of the ground of one before it.
void check_overlaps(const Legend& legend, const std::vector<Room>& rooms, Findings& findings);

}  // namespace mazekit::map
