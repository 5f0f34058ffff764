#pragma once

#include <vector>

#include "mazekit/map/model/shapes.hpp"

namespace mazekit::draw {

/// A point of one room that leads to a point of another.
struct Passage {
    std::size_t from = 0;
    map::Corner door;
    std::size_t to = 0;
    map::Corner arrival;
};

/// How far to move each room, so that they are all `gap` apart and each is near a passage that leads to or from it.
/// The first stays where it is.
std::vector<map::Corner> arrange_rooms(const std::vector<map::Box>& rooms, const std::vector<Passage>& passages,
                                       double gap);

}  // namespace mazekit::draw
