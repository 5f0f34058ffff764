#pragma once

#include <algorithm>
#include <optional>

#include "mazekit/pacman/navigator.hpp"

namespace mazekit::pacman {

/// What a tree's sensors and leaves see when a brain is asked: the host of their context.
struct View {
    /// What the leaves that have run so far go by.
    enum class Needs : std::uint8_t { the_player, the_board, a_tick };

    World& world;
    const Maze& maze;
    const Rules& rules;
    Navigator& navigator;
    Tick tick;          ///< the one being played
    const Leg* player;  ///< from before this tick, like every position

    // The actor that is asked.
    Mind* mind = nullptr;
    const Timers* timers = nullptr;  ///< null for the player
    const Leg* leg = nullptr;        ///< which it has just finished
    Direction answer = Direction::none;
    Needs needs = Needs::the_player;
    std::uint32_t sight = unreachable;  ///< how far the distance sensors need to see
    std::optional<map::Point> aim;      ///< of the leaf that answered, in an observed game

    void look_from(Mind& asked, const Leg& finished, const Timers* its_timers) {
        mind = &asked;
        leg = &finished;
        timers = its_timers;
    }

    [[nodiscard]] bool is_player() const { return timers == nullptr; }
    [[nodiscard]] Tile tile() const { return leg->tile; }
    [[nodiscard]] DistanceField& to_player() const { return navigator.distances.to(player->tile); }

    /// The tile at the end of a leg, found without a division.
    [[nodiscard]] map::Point end_of(const Leg& of) const {
        const int x = static_cast<std::uint16_t>(of.end.x) / quarters,
                  y = static_cast<std::uint16_t>(of.end.y) / quarters;
        return {x < maze.grid.width() ? x : 0, y < maze.grid.height() ? y : 0};
    }

    /// The `distance` sensor. One further than `limit` may count as unreachable.
    [[nodiscard]] std::uint32_t distance(std::uint32_t limit) const {
        return is_player() ? distance_to_nearest(false, limit) : to_player().from(tile(), limit);
    }

    /// `greedy`.
    [[nodiscard]] Direction seek_pellet(Random& stream) const {
        const Direction way = navigator.towards_pellet(tile(), world.singleton<Board>(), mind->route);
        return way != Direction::none ? way : leg->wander(stream);
    }

    /// From the player to the nearest frightened ghost, or else the nearest dangerous one. One further than `limit` may
    /// count as unreachable.
    [[nodiscard, gnu::noinline]] std::uint32_t distance_to_nearest(bool frightened,
                                                                   std::uint32_t limit = unreachable) const {
        DistanceField& field = to_player();
        std::uint32_t nearest = unreachable;
        // Each ghost is looked for only as far as the nearest so far, and the search widens until one is found.
        for (std::uint32_t reach = std::max(field.depth(), 8U);; reach += reach / 4) {
            bool is_any = false;
            world.each<Motion, Timers>([&](const Motion& motion, const Timers& ghost) {
                if (ghost.waits_until != 0 || (ghost.frightened_until != 0) != frightened) return;
                is_any = true;
                nearest = std::min(nearest, field.from(motion.tile(maze.grid), std::min({reach, limit, nearest})));
            });
            if (!is_any || reach >= limit || nearest != unreachable || field.depth() == unreachable) return nearest;
        }
    }
};

}  // namespace mazekit::pacman
