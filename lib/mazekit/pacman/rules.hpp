#pragma once

#include <cstdint>
#include <vector>

#include "mazekit/sim/game.hpp"

namespace mazekit::pacman {

using sim::Tick;

/// Positions are in quarter tiles.
inline constexpr int quarters = 4;
/// The progress that one turn costs. At this speed an actor has a turn on every tick.
inline constexpr int full_speed = 100;
inline constexpr int tile_cost = quarters * full_speed;
/// Actors touch when they are at most this far apart on both axes.
inline constexpr int touch_reach = 2;
inline constexpr std::int64_t microseconds_a_tick = 45'000;

inline constexpr int pellet_points = 10;
inline constexpr int power_points = 50;
inline constexpr int first_ghost_points = 200;
inline constexpr int most_doublings = 3;

struct Rules {
    std::int64_t lives = 3;
    Tick max_ticks = 20'000;
    int player_speed = 100;
    int ghost_speed = 100;
    int frightened_speed = 50;
    Tick frightened_ticks = 130;
    bool release_caged = true;
    Tick release_ticks = 100;
    Tick respawn_ticks = 100;

    static std::vector<sim::RuleSpec> specs();

    /// `values` holds each of specs() by name.
    static Rules from(const Json& values);
};

}  // namespace mazekit::pacman
