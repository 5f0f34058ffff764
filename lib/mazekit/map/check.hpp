#pragma once

#include <optional>
#include <vector>

#include "mazekit/map/level.hpp"
#include "mazekit/map/reach.hpp"

namespace mazekit::map {

/// The tiles that one finding is about, for a drawing.
struct Mark {
    Rule rule;
    std::vector<Tile> tiles;
    std::string message;
    bool is_area = false;
};

/// Runs the rules on a level's counts and paths. Gives the reach, unless there was no player to search from.
/// `marks`, if given, gets one for each finding about tiles, up to a thousand.
std::optional<Reach> check_level(const Level& level, Findings& findings, std::vector<Mark>* marks = nullptr);

}  // namespace mazekit::map
