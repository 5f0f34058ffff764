#include "mazekit/pacman/sensors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mazekit/core/ranges.hpp"
#include "mazekit/pacman/leaves.hpp"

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
constexpr bool alone = false, with_board = true;

constexpr auto sensors = std::to_array<Sensor>({
    {"distance", by_steps, alone, [](const View& view) -> Value { return view.distance(view.sight); }},
    {"prey_distance", any_way, with_board,
     [](const View& view) -> Value { return view.distance_to_nearest(true, view.sight); }},
    {"frightened", never, alone, [](const View& view) -> Value { return fright_left(view) > 0; }},
    {"frightened_time", any_way, alone, [](const View& view) -> Value { return seconds(fright_left(view)); }},
    {"pellets_left", any_way, with_board,
     [](const View& view) -> Value { return view.maze.pellets - view.world.singleton<Board>().pellets_eaten; }},
    {"pellets_eaten", any_way, with_board,
     [](const View& view) -> Value { return view.world.singleton<Board>().pellets_eaten; }},
    {"hunger", any_way, with_board, hunger},
    {"score", any_way, with_board, [](const View& view) -> Value { return points(view.world); }},
    {"lives", never, alone,
     [](const View& view) -> Value { return view.rules.lives - view.world.singleton<Score>().deaths; }},
    {"time", with_time, alone, [](const View& view) -> Value { return seconds(view.tick); }},
    {"life_time", with_time, alone,
     [](const View& view) -> Value { return seconds(view.tick - view.world.singleton<Clock>().life_began); }},
    {"actor", never, alone, [](const View& view) -> Value { return view.mind->actor; }},
    {"x", any_way, alone, [](const View& view) -> Value { return view.maze.grid.point(view.tile()).x; }},
    {"y", any_way, alone, [](const View& view) -> Value { return view.maze.grid.point(view.tile()).y; }},
});

}  // namespace

Script::Script(const sim::Setup& setup, const sim::Brain& brain)
    : behaviour(setup.compile(brain, leaves([this] { sees_board = true; }, setup.observed))) {
    for (const Sensor& sensor : sensors) {
        const std::optional<expr::Slot> slot = behaviour.scope().find(sensor.name);
        if (!slot) continue;
        const expr::Scope::Name& name = behaviour.scope().names()[*slot];
        // A name that the brain writes is its own, even if a sensor is called the same.
        if (!name.first_read.source || name.is_written) continue;
        const double sight = std::clamp<double>(name.matters_up_to, 0, unreachable);
        readings.push_back({behaviour.add_slot(sensor.name), static_cast<std::uint32_t>(sight), &sensor});
        if (sensor.change == by_steps) distance_sight = readings.back().sight;
        sees_board |= sensor.sees_board;
        may_sleep &= sensor.sense != hunger;
    }
    behaviour.require_names(collect(sensors, [](const Sensor& sensor) { return std::string(sensor.name); }));
    fresh = behaviour.agent();
}

void Script::plan_nap(const View& view) const {
    constexpr double far = 2.0 * unreachable;
    const bt::Sleep& sleep = view.mind->sleep;
    Nap& nap = view.mind->nap;
    nap.until = (sleep.until + microseconds_a_tick - 1) / microseconds_a_tick;
    for (const runtime::Range& range : sleep.watched) {
        const auto reading = std::ranges::find(readings, range.slot, &Reading::slot);
        if (reading == readings.end()) continue;
        const double low = Value::of_rank(range.low).raw(), high = Value::of_rank(range.highest()).raw();
        switch (reading->sensor->change) {
            case never: break;
            case any_way: nap.until = 0; break;
            case with_time: {
                const double ticks = (high - reading->sensor->sense(view).raw()) / seconds(1);
                nap.until = std::min(nap.until, view.tick + static_cast<Tick>(std::clamp(ticks, 1.0, far)));
                break;
            }
            case by_steps:
                nap.watches_distance = true;
                nap.nearest = std::max(nap.nearest, static_cast<std::int64_t>(std::ceil(std::max(low, -far))));
                nap.furthest = std::min(nap.furthest, static_cast<std::int64_t>(std::floor(std::min(high, far))));
        }
    }
}

}  // namespace mazekit::pacman
