#pragma once

#include <vector>

#include "mazekit/pacman/stage.hpp"

namespace mazekit::pacman {

/// A world for the maze, with these minds by actor. Call start_game() next.
World make_world(Stage& stage, const std::vector<Mind>& minds);

void start_game(World& world, Stage& stage, std::uint64_t seed, std::uint64_t game);

/// Plays to the end of tick `until`, or of the game, and says whether the game goes on.
bool play(World& world, Stage& stage, Tick until);

}  // namespace mazekit::pacman
