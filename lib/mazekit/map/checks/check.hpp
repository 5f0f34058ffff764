#pragma once

#include <string>
#include <vector>

#include "mazekit/map/world.hpp"

namespace mazekit::map {

/// The places that one finding is about, for a drawing.
struct Mark {
    Rule rule;
    std::vector<Place> places;
    std::string message;
    bool is_area = false;
};

/// Runs every rule on a world. `marks`, if given, gets one for each finding about places, up to a thousand.
void check_world(const World& world, Findings& findings, std::vector<Mark>* marks = nullptr);

}  // namespace mazekit::map
