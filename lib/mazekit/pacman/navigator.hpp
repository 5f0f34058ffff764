#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "mazekit/pacman/components.hpp"
#include "mazekit/pacman/distances.hpp"

namespace mazekit::pacman {

/// Searches a maze for brains. It holds only caches and scratch space, never any state of a game.
class Navigator {
public:
    /// A ghost that may come from a tile, after some of the searcher's steps.
    struct Threat {
        Tile tile;
        int delay;
    };

    struct Race {
        std::vector<Threat> threats;  ///< sorted by delay
        int ghost_speed = full_speed;
        int own_speed = full_speed;
        int margin = 0;  ///< the head start that ghosts are given, in tiles
    };

    explicit Navigator(const Maze& maze) : distances(maze.grid), grid_(maze.grid) {}

    Distances distances;
    Race race;  ///< what the next safe search is against

    /// The first exit that begins a shortest path to a nearest pellet; none if none can be reached.
    Direction towards_pellet(Tile from, const Board& board, Route& route);

    /// The same, through tiles that the searcher reaches before any ghost, to a pellet with `room` more such tiles
    /// beyond it. A power pellet and the last pellet need no room.
    Direction towards_safe_pellet(Tile from, const Board& board, int room, bool is_last);

    /// The exit after which the searcher can stay ahead of every ghost for longest.
    Direction towards_safety(Tile from, const Board& board);

private:
    struct Visit {
        Tile tile;
        std::uint32_t origin;  ///< its parent's place in the queue
        Direction way;         ///< from its parent
    };

    /// A tile that the searcher gets to before any ghost.
    struct Gain {
        Tile tile;
        Direction first_step;
        std::int16_t since_pellet;  ///< -1 before one
    };

    /// Where a step leads in each of the directions, which is the tile itself if that way is closed. The table is by a
    /// tile's exits and edges, so it is small for any maze.
    class Steps {
    public:
        explicit Steps(const map::Grid& grid);

        [[nodiscard]] std::array<Tile, 4> from(Tile tile) const {
            const auto& [left, right, up, down] = offsets_[grid_.ways(tile)];
            return {tile + left, tile + right, tile + up, tile + down};
        }

    private:
        const map::Grid& grid_;
        std::array<std::array<int, 4>, 256> offsets_{};
    };

    void begin_search(Tile from);
    void prepare_race();
    template <class Entry, class MakeEntry>
    void spread(Tile tile, Entry* queue, std::size_t& end, MakeEntry entry);
    /// The first step towards the first gain that is a goal, or with `takes_last` towards the last if none is.
    template <class IsGoal>
    Direction run_race(Tile from, const Board& board, IsGoal is_goal, bool takes_last);

    const map::Grid& grid_;
    std::vector<std::uint32_t> claims_;  ///< by tile: the last search that came to it
    std::uint32_t search_ = 0;
    std::vector<Visit> visits_;

    Steps steps_{grid_};
    // The queues of a race.
    std::vector<Gain> gains_;
    std::unique_ptr<Tile[]> haunts_;  ///< not cleared, so that a large maze costs only what is used
    std::size_t room_for_haunts_ = 0;
};

}  // namespace mazekit::pacman
