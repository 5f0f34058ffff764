#pragma once

#include "mazekit/sim/game.hpp"

namespace mazekit::pacman {

/// Pac-Man, for batches and replays.
const sim::Game& game();

}  // namespace mazekit::pacman
