#pragma once

#include "mazekit/map/moves/graph.hpp"

namespace mazekit::map {

/// A far smaller graph of a world of square tiles, in which each patch of empty floor is one node. What can be reached,
/// won or lost in it is the same, but it has no steps to show, and its distances may be shorter. The first level keeps
/// all its tiles. Null for a world that has no player, or that has crates, stages or another kind of movement.
std::unique_ptr<MoveGraph> make_patch_graph(const World& world);

}  // namespace mazekit::map
