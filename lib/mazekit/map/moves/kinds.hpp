#pragma once

#include "mazekit/map/moves/graph.hpp"

namespace mazekit::map {

/// Each kind of movement has a file, with a function that gives null for a world that it does not fit.
std::unique_ptr<MoveGraph> make_square_graph(const World& world);
std::unique_ptr<MoveGraph> make_compass_graph(const World& world);
std::unique_ptr<MoveGraph> make_shape_graph(const World& world, const Effort& effort);

}  // namespace mazekit::map
