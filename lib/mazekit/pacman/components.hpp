#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mazekit/ecs/world.hpp"
#include "mazekit/pacman/maze.hpp"

/// The whole state of a game. Copy the world, and the copy plays on the same.
namespace mazekit::pacman {

struct Motion {
    Leg leg;
    int ahead = 0;  ///< the turns left of the leg
    int progress = 0;
    int speed = 0;  ///< 0 while it waits

    /// Adds that many ticks of speed to the progress, and gives the turns that it pays for.
    int take_turns(int ticks) {
        const auto total = static_cast<unsigned>(progress + speed * ticks);
        progress = static_cast<int>(total % full_speed);
        return static_cast<int>(total / full_speed);
    }
};

struct Script;

/// The way to the nearest pellet, which stays the way for as long as it is followed and nothing is eaten.
struct Route {
    std::vector<Direction> steps;  ///< the next is last
    Tile from = 0;
    std::uint32_t pellets_eaten = 0;
};

struct Mind {
    enum class Kind : std::uint8_t { random, greedy, keys, scripted };

    Kind kind = Kind::random;
    /// Whether its answer can depend on what others do, so that it must be asked with everybody in place.
    bool sees_board = false;
    std::uint32_t actor = 0;
    Direction wanted = Direction::left;
    const Script* script = nullptr;
    bt::Agent agent;
    Route route;
    // For the `hunger` sensor: the pellets eaten when it was last read, and when that number was new.
    std::uint32_t pellets_seen = 0;
    Tick fed_at = 0;
};

/// Timers are deadlines, so that nothing has to count down. Each is the last tick on which it holds, or else 0.
struct Timers {
    static constexpr Tick for_ever = INT64_MAX;

    Tick frightened_until = 0;
    Tick waits_until = 0;
};

struct Player : ecs::Class<Position, Motion, Random, Mind> {};
struct Ghost : ecs::Class<Position, Motion, Random, Mind, Timers, GhostStart> {};

struct Clock {
    Tick tick = 0;           ///< the last that was played
    int stride = 1;          ///< the ticks that are being played at once
    Tick next_deadline = 0;  ///< no timer runs out before this
    int steps_to_touch = 0;  ///< no ghost is nearer to touching the player than this
    Tick life_began = 0;
};

struct Board {
    std::vector<Food> food;
    std::vector<Tile> eaten;  ///< the first `pellets_eaten` of these, in order
    std::uint32_t pellets_eaten = 0;
    bool just_ate_power = false;
};

enum class Outcome : std::uint8_t { win, loss, timeout, undecided };

struct Score {
    std::int64_t bonus = 0;  ///< all but what every pellet gives
    std::int64_t deaths = 0;
    std::int64_t ghosts_eaten = 0;
    int streak = 0;
    Outcome outcome = Outcome::undecided;
};

using World = ecs::World<Player, Ghost, ecs::Singleton<Clock>, ecs::Singleton<Board>, ecs::Singleton<Score>>;

inline std::int64_t points(const World& world) {
    return std::int64_t{pellet_points} * world.singleton<Board>().pellets_eaten + world.singleton<Score>().bonus;
}

}  // namespace mazekit::pacman
