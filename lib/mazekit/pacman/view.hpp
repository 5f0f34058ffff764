#pragma once

#include "mazekit/pacman/navigator.hpp"

namespace mazekit::pacman {

/// What a tree's sensors and leaves see when a brain is asked: the host of their context.
struct View {
    const World& world;
    const Maze& maze;
    const Rules& rules;
    Navigator& navigator;
    Tick tick;  ///< the one being played
    Tile player_tile;
    Direction player_heading;  ///< from before this tick, like every position

    // The actor that is asked.
    Mind* mind = nullptr;
    Random* stream = nullptr;
    const Timers* timers = nullptr;  ///< null for the player
    Tile tile = 0;
    Direction heading = Direction::left;
    Direction answer = Direction::none;

    [[nodiscard]] bool is_player() const { return timers == nullptr; }
    [[nodiscard]] bool is_dangerous(const Timers& ghost) const {
        return ghost.waits_until < tick && ghost.frightened_until < tick;
    }
    [[nodiscard]] bool is_prey(const Timers& ghost) const { return ghost.frightened_until >= tick; }
    [[nodiscard]] map::DistanceField& to_player() const { return navigator.distances.to(player_tile); }

    struct Sighting {
        std::uint32_t distance = map::unreachable;
        Tile tile = 0;
    };

    /// The ghost nearest to the player, among those that are frightened or those that are dangerous.
    [[nodiscard]] Sighting nearest_ghost(bool frightened) const;
};

/// `random`, for one tile.
inline Direction wander(const Maze& maze, Tile tile, Direction heading, Random& stream) {
    const map::Ways ways = maze.ways_on(tile, heading);
    return ways.nth(stream.pick(ways.count()));
}

/// `greedy`.
inline Direction seek_pellet(const Maze& maze, Navigator& navigator, const Board& board, Tile tile, Direction heading,
                             Route& route, Random& stream) {
    const Direction way = navigator.towards_pellet(tile, board, route);
    return way != Direction::none ? way : wander(maze, tile, heading, stream);
}

}  // namespace mazekit::pacman
