#pragma once

#include <optional>

#include "mazekit/map/solve/puzzle.hpp"

namespace mazekit::map {

/// For a game with no crates that can be won from `start`.
std::optional<Softlock> find_softlock(const Puzzle& puzzle, Place start, Budget& budget);

}  // namespace mazekit::map
