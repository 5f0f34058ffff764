#pragma once

#include <memory>
#include <vector>

#include "mazekit/pacman/sensors.hpp"

namespace mazekit::pacman {

/// What a game is played with and under. None of it is the game's state.
struct Stage {
    const Maze& maze;
    Rules rules;
    Navigator navigator{maze};
    Tracks steps{maze.grid, Tracks::Reach::one_tile};
    Tracks runs{maze.grid, Tracks::Reach::to_next_choice};  ///< for ghosts that are `random`
    Position size{static_cast<std::int16_t>(maze.grid.width() * quarters),
                  static_cast<std::int16_t>(maze.grid.height() * quarters)};
    sim::Watcher* watcher = nullptr;
    std::uint32_t least_sight = 0;  ///< unlimited while a person is shown the sensors' values
    bool anybody_sees_board = false;

    [[nodiscard]] Position position(const Motion& motion) const {
        return {static_cast<std::int16_t>(motion.place()[0] % size.x),
                static_cast<std::int16_t>(motion.place()[1] % size.y)};
    }
};

/// A world for the maze, with these minds by actor. Call start_game() next.
World make_world(Stage& stage, const std::vector<Mind>& minds);

void start_game(World& world, Stage& stage, std::uint64_t seed, std::uint64_t game);

/// Plays to the end of tick `until`, or of the game, and says whether the game goes on.
bool play(World& world, Stage& stage, Tick until);

}  // namespace mazekit::pacman
