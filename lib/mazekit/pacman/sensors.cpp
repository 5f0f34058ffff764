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

using enum Sensor::Change;

constexpr auto sensors = std::to_array<Sensor>({
    {"distance", as_actors_walk,
     [](const View& view) -> Value {
         return view.is_player() ? view.distance_to_nearest(false, view.sight)
                                 : view.to_player().from(view.tile(), view.sight);
     }},
    {"prey_distance", as_actors_walk,
     [](const View& view) -> Value { return view.distance_to_nearest(true, view.sight); }},
    {"frightened", never, [](const View& view) -> Value { return fright_left(view) > 0; }},
    {"frightened_time", any_way, [](const View& view) -> Value { return seconds(fright_left(view)); }},
    {"pellets_left", any_way,
     [](const View& view) -> Value { return view.maze.pellets - view.world.singleton<Board>().pellets_eaten; }},
    {"pellets_eaten", any_way, [](const View& view) -> Value { return view.world.singleton<Board>().pellets_eaten; }},
    {"hunger", any_way, hunger},
    {"score", any_way, [](const View& view) -> Value { return points(view.world); }},
    {"lives", never, [](const View& view) -> Value { return view.rules.lives - view.world.singleton<Score>().deaths; }},
    {"time", with_time, [](const View& view) -> Value { return seconds(view.tick); }},
    {"life_time", with_time,
     [](const View& view) -> Value { return seconds(view.tick - view.world.singleton<Clock>().life_began); }},
    {"actor", never, [](const View& view) -> Value { return view.mind->actor; }},
    {"x", any_way, [](const View& view) -> Value { return view.maze.grid.point(view.tile()).x; }},
    {"y", any_way, [](const View& view) -> Value { return view.maze.grid.point(view.tile()).y; }},
});

/// The distance changes by at most one when either end steps into another tile, which each does once in four ticks.
Tick ticks_within_distance(double low, double high, const Script::Reading& reading, View& view) {
    // It looks a little past what the brain can tell apart, to learn how much further the other end is.
    constexpr std::uint32_t further = 16;
    view.sight = std::min(reading.sight + further, map::unreachable);
    const double distance = std::min(reading.sensor->sense(view).raw(), view.sight + 1.0);
    // The nearest ghost may be on a spawn tile, and leave it the other way, from where there is no way back through.
    const bool is_to_nearest = view.is_player() || reading.sensor->name != "distance";
    if (high < map::unreachable && is_to_nearest && view.maze.grid.has(map::Role::spawn)) return 0;
    // A range stops just short of a guard's number, by less than a subtraction can show.
    const double room = std::min({distance - low, high - distance, 1e6}) - 1e-6;
    return quarters * (static_cast<Tick>(std::max(room, 0.0)) / 2);
}

}  // namespace

Script::Script(fsm::Behaviour compiled) : behaviour(std::move(compiled)) {
    for (const Sensor& sensor : sensors) {
        const std::optional<expr::Slot> slot = behaviour.scope().find(sensor.name);
        if (!slot) continue;
        const expr::Scope::Name& name = behaviour.scope().names()[*slot];
        // A name that the brain writes is its own, even if a sensor is called the same.
        if (!name.first_read.source || name.is_written) continue;
        const double sight = std::clamp<double>(name.matters_up_to, 0, map::unreachable);
        readings.push_back({behaviour.add_slot(sensor.name), static_cast<std::uint32_t>(sight), &sensor});
        may_sleep &= sensor.sense != hunger;
    }
    behaviour.require_names(collect(sensors, [](const Sensor& sensor) { return std::string(sensor.name); }));
    fresh = behaviour.agent();
}

Tick Script::ticks_within(const runtime::Range& range, View& view) const {
    constexpr Tick for_ever = INT32_MAX;
    const auto reading = std::ranges::find(readings, range.slot, &Reading::slot);
    if (reading == readings.end() || reading->sensor->change == never) return for_ever;
    const double low = Value::of_rank(range.low).raw(), high = Value::of_rank(range.highest()).raw();
    if (reading->sensor->change == as_actors_walk) return ticks_within_distance(low, high, *reading, view);
    if (reading->sensor->change == any_way) return 0;
    const double ticks = (high - reading->sensor->sense(view).raw()) / seconds(1) - 1;
    return static_cast<Tick>(std::clamp<double>(ticks, 0, for_ever));
}

}  // namespace mazekit::pacman
