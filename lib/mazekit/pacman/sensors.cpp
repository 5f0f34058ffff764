#include "mazekit/pacman/sensors.hpp"

#include <algorithm>
#include <utility>

#include "mazekit/core/ranges.hpp"

namespace mazekit::pacman {
namespace {

using expr::Value;

double seconds(Tick ticks) { return static_cast<double>(ticks * microseconds_a_tick) / 1e6; }

/// The ticks of fright that are left, counting this one: a ghost's own, or for the player the longest.
Tick fright_left(const View& view) {
    Tick until = view.is_player() ? 0 : view.timers->frightened_until;
    if (view.is_player())
        view.world.each<Timers>([&](const Timers& ghost) { until = std::max(until, ghost.frightened_until); });
    return std::max<Tick>(until - view.tick + 1, 0);
}

Value hunger(const View& view) {
    const std::uint32_t eaten = view.world.singleton<Board>().pellets_eaten;
    if (std::exchange(view.mind->pellets_seen, eaten) != eaten || view.mind->fed_at == 0) view.mind->fed_at = view.tick;
    return seconds(view.tick - view.mind->fed_at);
}

struct Sensor {
    std::string_view name;
    Value (*sense)(const View&);
};

constexpr auto sensors = std::to_array<Sensor>({
    {"distance",
     [](const View& view) -> Value {
         return view.is_player() ? view.distance_to_nearest(false, view.sight)
                                 : view.to_player().from(view.tile(), view.sight);
     }},
    {"prey_distance", [](const View& view) -> Value { return view.distance_to_nearest(true, view.sight); }},
    {"frightened", [](const View& view) -> Value { return fright_left(view) > 0; }},
    {"frightened_time", [](const View& view) -> Value { return seconds(fright_left(view)); }},
    {"pellets_left",
     [](const View& view) -> Value { return view.maze.pellets - view.world.singleton<Board>().pellets_eaten; }},
    {"pellets_eaten", [](const View& view) -> Value { return view.world.singleton<Board>().pellets_eaten; }},
    {"hunger", hunger},
    {"score", [](const View& view) -> Value { return points(view.world); }},
    {"lives", [](const View& view) -> Value { return view.rules.lives - view.world.singleton<Score>().deaths; }},
    {"time", [](const View& view) -> Value { return seconds(view.tick); }},
    {"life_time",
     [](const View& view) -> Value { return seconds(view.tick - view.world.singleton<Clock>().life_began); }},
    {"actor", [](const View& view) -> Value { return view.mind->actor; }},
    {"x", [](const View& view) -> Value { return view.maze.grid.point(view.tile()).x; }},
    {"y", [](const View& view) -> Value { return view.maze.grid.point(view.tile()).y; }},
});

}  // namespace

Script::Script(fsm::Behaviour compiled) : behaviour(std::move(compiled)) {
    for (const Sensor& sensor : sensors) {
        const std::optional<expr::Slot> slot = behaviour.scope().find(sensor.name);
        if (!slot) continue;
        const expr::Scope::Name& name = behaviour.scope().names()[*slot];
        // A name that the brain writes is its own, even if a sensor is called the same.
        if (!name.first_read.source || name.is_written) continue;
        const double sight = std::clamp<double>(name.matters_up_to, 0, map::unreachable);
        readings.push_back({behaviour.add_slot(sensor.name), static_cast<std::uint32_t>(sight), sensor.sense});
    }
    behaviour.require_names(collect(sensors, [](const Sensor& sensor) { return std::string(sensor.name); }));
    fresh = behaviour.agent();
}

}  // namespace mazekit::pacman
