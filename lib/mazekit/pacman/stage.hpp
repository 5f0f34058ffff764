#pragma once

#include "mazekit/pacman/sensors.hpp"

namespace mazekit::pacman {

/// What a game is played with and under. None of it is the game's state.
struct Stage {
    const Maze& maze;
    Rules rules;
    Navigator navigator{maze};
    Tracks tracks{maze.grid};
    Position size{static_cast<std::int16_t>(maze.grid.width() * quarters),
                  static_cast<std::int16_t>(maze.grid.height() * quarters)};
    sim::Watcher* watcher = nullptr;
    std::uint32_t least_sight = 0;  ///< unlimited while a person is shown the sensors' values
    bool a_ghost_sees_board = false;
    bool all_are_random = true;

    [[nodiscard]] Position position(const Motion& motion) const {
        return {static_cast<std::int16_t>(motion.place()[0] % size.x),
                static_cast<std::int16_t>(motion.place()[1] % size.y)};
    }

    /// For the coming tick, of nobody yet.
    [[nodiscard]] View view(World& world) {
        const Motion& player = get<Motion>(world.first<Player>());
        return {world, maze, rules, navigator, world.singleton<Clock>().tick + 1, player.leg};
    }
};

}  // namespace mazekit::pacman
