#pragma once

#include <cstdlib>
#include <mazekit/ecs/scene.hpp>
#include <mazekit/sim/match.hpp>
#include <optional>

/// The game itself: components, and the systems that make a tick.
namespace arena {

namespace ecs = mazekit::ecs;
using mazekit::sim::Tick;

inline constexpr int field_size = 32;
inline constexpr mazekit::bt::Time microseconds_a_tick = 100'000;

struct Position {
    int x = 0;
    int y = 0;

    [[nodiscard]] int distance_to(const Position& other) const { return std::abs(x - other.x) + std::abs(y - other.y); }

    /// One step, along the axis on which it is further off.
    void step_towards(const Position& goal) {
        if (std::abs(goal.x - x) >= std::abs(goal.y - y)) {
            x += static_cast<int>(goal.x > x) - static_cast<int>(goal.x < x);
        } else {
            y += goal.y > y ? 1 : -1;
        }
    }
};

inline constexpr Position way_out{field_size - 1, field_size - 1};

struct Health {
    int points = 0;
};

/// A compiled machine, and where its inputs go.
struct Brain {
    mazekit::fsm::Behaviour behaviour;
    mazekit::expr::Slot distance = behaviour.add_slot("distance");
    mazekit::expr::Slot health = behaviour.add_slot("health");
    std::optional<mazekit::expr::Slot> hit = behaviour.find_event("hit");
};

struct Mind {
    const Brain* brain = nullptr;
    int actor = 0;
    mazekit::bt::Agent agent;
};

struct Progress {
    Tick tick = 0;
    int kills = 0;
};

struct Hero : ecs::Class<Position, Health> {};
struct Enemy : ecs::Class<Position, Health, Mind> {};

using World = ecs::World<Hero, Enemy, ecs::Singleton<Progress>>;

/// What an enemy's states act on: the host of their context.
struct Encounter {
    Position& enemy;
    const Position& hero;
    Health& hero_health;
};

/// The hero strikes the first enemy within reach, or else walks on. On every fourth tick his blow is a heavy one.
struct HeroActs {
    static void update(World& world) {
        Position& hero = get<Position>(world.first<Hero>());
        const int force = world.singleton<Progress>().tick % 4 == 0 ? 2 : 1;
        bool has_struck = false;
        world.each<Position, Health, Mind>([&](const Position& at, Health& health, Mind& mind) {
            if (has_struck || at.distance_to(hero) > 1) return;
            has_struck = true;
            --health.points;
            if (mind.brain->hit) mind.brain->behaviour.send(mind.agent, *mind.brain->hit, force);
        });
        if (!has_struck) hero.step_towards(way_out);
    }
};

struct TheDeadFall {
    static void update(World& world) {
        world.each_of<Enemy>([&](const auto& enemy) {
            if (get<Health>(enemy).points <= 0 && world.remove(enemy.entity())) ++world.singleton<Progress>().kills;
        });
    }
};

struct EnemiesAct {
    static void update(World& world, mazekit::sim::Watcher* watcher) {
        const auto hero = world.first<Hero>();
        world.each<Position, Health, Mind>([&](Position& at, const Health& health, Mind& mind) {
            Encounter encounter{at, get<Position>(hero), get<Health>(hero)};
            mind.agent.blackboard[mind.brain->distance] = at.distance_to(encounter.hero);
            mind.agent.blackboard[mind.brain->health] = health.points;
            mazekit::bt::Context context =
                mind.agent.at(world.singleton<Progress>().tick * microseconds_a_tick, &encounter);
            think(watcher, mind.actor, mind.brain->behaviour, mind.agent, context);
        });
    }
};

using Scene = ecs::Scene<World, HeroActs, TheDeadFall, EnemiesAct>;

}  // namespace arena
