#pragma once

#include "mazekit/runtime/api.hpp"
#include "mazekit/sim/game.hpp"

namespace mazekit::cli {

/// A whole `main` for somebody's own game: it gets the commands of mazekit-sim and mazekit-replay, less the two that
/// draw Pac-Man.
MAZEKIT_API int game_main(const sim::Game& game, int argc, const char* const* argv);

}  // namespace mazekit::cli
