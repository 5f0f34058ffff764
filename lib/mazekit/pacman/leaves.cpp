#include "mazekit/pacman/leaves.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "mazekit/pacman/view.hpp"

namespace mazekit::pacman {
namespace {

using map::Point;

/// Makes a leaf of a function from a View and a random stream to a direction. Unless it needs a tick, it must give a
/// direction wherever there is an exit, and in a corridor the way on, without drawing a number.
template <class Choose>
bt::Leaf steering(View::Needs needs, Choose choose) {
    const auto tick = [=](bt::Context& context) {
        View& view = context.as<View>();
        view.needs = std::max(view.needs, needs);
        const Direction way = choose(view, *context.random);
        if (way != Direction::none) view.answer = way;
        return bt::status_of(way != Direction::none);
    };
    return {.tick = tick, .is_pure = needs != View::Needs::a_tick};
}

/// The first of the ways that cost least.
template <class DirectionSet, class Cost>
Direction cheapest(const DirectionSet& ways, Cost cost) {
    Direction best = Direction::none;
    std::int64_t least = INT64_MAX;
    for (const Direction way : ways) {
        const std::int64_t own = cost(way);
        best = own < least ? way : best;
        least = std::min(least, own);
    }
    return best;
}

/// As the arcade's ghosts do: never straight back, and to the tile that is nearest the target as the crow flies.
inline Direction aim(const View& view, Point target) {
    const map::Grid& grid = view.maze.grid;
    if (!grid.edges(view.tile()).empty()) [[unlikely]] {
        return cheapest(view.leg->choices, [&](Direction way) -> std::int64_t {
            if (way == Direction::none) return 0;
            const Point next = grid.point(grid.neighbour(view.tile(), way));
            const std::int64_t across = next.x - target.x, down = next.y - target.y;
            return across * across + down * down;
        });
    }
    // Away from the edges, a step changes that square by 1 and twice the offset along it, so the offsets decide.
    const Point at = view.end_of(*view.leg);
    const std::array offsets{target.x - at.x, at.x - target.x, target.y - at.y, at.y - target.y, 0};
    return cheapest(view.leg->choices, [&](Direction way) { return offsets[map::index(way)]; });
}

Point ahead_of_player(const View& view, int tiles) {
    const Point at = view.end_of(*view.player), step = map::unit_steps[map::index(view.player->heading)];
    return {at.x + step.x * tiles, at.y + step.y * tiles};
}

/// Makes the leaves of one brain. Observed ones also note what they aim at, which so costs other games nothing.
struct LeafMaker {
    using Aim = std::function<std::optional<Point>(const View&)>;

    bool is_observed;

    template <class Choose>
    [[nodiscard]] bt::Leaf choosing(View::Needs needs, Choose choose, const Aim& aim_of = {}) const {
        bt::Leaf leaf = steering(needs, choose);
        if (!is_observed) return leaf;
        leaf.tick = [tick = std::move(leaf.tick), aim_of](bt::Context& context) {
            const bt::Status status = tick(context);
            View& view = context.as<View>();
            if (status == bt::Status::success) view.aim = aim_of ? aim_of(view) : std::nullopt;
            return status;
        };
        return leaf;
    }

    template <class Target>
    [[nodiscard]] bt::Leaf aiming(View::Needs needs, Target target) const {
        return choosing(needs, [target](View& view, Random&) { return aim(view, target(view)); }, target);
    }
};

/// The far side of the player from the partner, which is that actor or else the asker itself.
Point pincer_point(const View& view, int tiles_ahead, std::uint32_t partner) {
    Tile from = view.tile();
    view.world.each<Motion, Mind>([&](const Motion& motion, const Mind& mind) {
        from = mind.actor == partner ? motion.tile(view.maze.grid) : from;
    });
    const Point pivot = ahead_of_player(view, tiles_ahead), other = view.maze.grid.point(from);
    return {2 * pivot.x - other.x, 2 * pivot.y - other.y};
}

/// A ghost goes for the player, and the player for the nearest frightened ghost.
Direction chase(const View& view) {
    const map::Grid& grid = view.maze.grid;
    DistanceField& field = view.to_player();
    const std::uint32_t distance = view.is_player() ? view.distance_to_nearest(true) : field.from(view.tile());
    if (distance == unreachable) return Direction::none;
    Tile tile = view.tile();
    view.world.each<Motion, Timers>([&](const Motion& motion, const Timers& ghost) {
        if (view.is_player() && ghost.frightened_until != 0 && field.known(motion.tile(grid)) == distance)
            tile = motion.tile(grid);
    });
    const auto closer = [&] {
        return cheapest(grid.exits(tile), [&](Direction way) { return field.known(grid.neighbour(tile, way)); });
    };
    if (!view.is_player()) return closer();

    Direction last_step = Direction::none;
    for (; tile != view.tile(); tile = grid.neighbour(tile, last_step)) last_step = closer();
    return last_step != Direction::none && grid.exits(view.tile()).has(opposite(last_step)) ? opposite(last_step)
                                                                                            : Direction::none;
}

std::optional<Point> chased_tile(const View& view) {
    return view.is_player() ? std::nullopt : std::optional(view.end_of(*view.player));
}

/// Sets the navigator to race against every ghost that is dangerous, or soon will be.
void enter_race(const View& view, int margin) {
    constexpr Tick soon = 16;
    Navigator::Race& race = view.navigator.race;
    race.threats.clear();
    race.ghost_speed = view.rules.ghost_speed;
    race.own_speed = std::max(view.rules.player_speed, 1);
    race.margin = margin;
    view.world.each<Motion, Timers, Places>([&](const Motion& motion, const Timers& timers, const Places& places) {
        const Tick harmless_for = std::max(timers.frightened_until, timers.waits_until) - view.tick;
        if (harmless_for > soon) return;
        const int delay = static_cast<int>(std::max<Tick>(harmless_for, 0) * race.own_speed / tile_cost);
        race.threats.push_back({timers.waits_until != 0 ? places.home->tile : motion.tile(view.maze.grid), delay});
    });
    std::ranges::sort(race.threats, {}, &Navigator::Threat::delay);
}

Direction flee(const View& view) {
    if (view.is_player()) {
        enter_race(view, 0);
        return view.navigator.towards_safety(view.tile(), view.world.singleton<Board>());
    }
    DistanceField& field = view.to_player();
    const map::Grid& grid = view.maze.grid;
    return cheapest(grid.exits(view.tile()),
                    [&](Direction way) { return -std::int64_t{field.from(grid.neighbour(view.tile(), way))}; });
}

int tiles(bt::Binding& binding, std::string_view property, int otherwise) {
    return binding.has(property) ? static_cast<int>(binding.whole(property, 0, 255)) : otherwise;
}

}  // namespace

fsm::Registry leaves(const std::function<void()>& on_board_leaf, bool are_observed) {
    using enum View::Needs;
    const LeafMaker make{are_observed};
    fsm::Registry registry;
    registry.leaf("Wander",
                  make.choosing(the_player, [](View& view, Random& stream) { return view.leg->wander(stream); }));
    registry.leaf("SeekPellet", [=](bt::Binding& /*binding*/) {
        on_board_leaf();
        return make.choosing(a_tick, [](View& view, Random& stream) { return view.seek_pellet(stream); });
    });
    registry.leaf("SeekSafePellet", [=](bt::Binding& binding) {
        on_board_leaf();
        return make.choosing(
            a_tick, [margin = tiles(binding, "Margin", 0), room = tiles(binding, "Room", 0)](View& view, Random&) {
                const auto& board = view.world.singleton<Board>();
                enter_race(view, margin);
                return view.navigator.towards_safe_pellet(view.tile(), board, room,
                                                          board.pellets_eaten + 1 == view.maze.pellets);
            });
    });
    registry.leaf("Chase", make.choosing(a_tick, [](View& view, Random&) { return chase(view); }, chased_tile));
    registry.leaf("Flee", make.choosing(a_tick, [](View& view, Random&) { return flee(view); }));
    registry.leaf("Reverse", make.choosing(a_tick, [](View& view, Random&) {
        return view.maze.grid.exits(view.tile()).has(opposite(view.leg->heading)) ? opposite(view.leg->heading)
                                                                                  : Direction::none;
    }));
    registry.leaf("AimAtPlayer", [=](bt::Binding& binding) {
        return make.aiming(the_player, [ahead = tiles(binding, "Ahead", 0)](const View& view) {
            return ahead_of_player(view, ahead);
        });
    });
    registry.leaf("AimPincer", [=](bt::Binding& binding) {
        on_board_leaf();
        return make.aiming(the_board, [ahead = tiles(binding, "Ahead", 2), partner = tiles(binding, "Partner", 1)](
                                          const View& view) { return pincer_point(view, ahead, partner); });
    });
    registry.leaf("AimAtCorner", [=](bt::Binding& binding) {
        const auto corner =
            static_cast<int>(binding.choice("Corner", {"TopLeft", "TopRight", "BottomLeft", "BottomRight"}));
        return make.aiming(the_player, [corner](const View& view) {
            return Point{corner % 2 * (view.maze.grid.width() - 1), corner / 2 * (view.maze.grid.height() - 1)};
        });
    });
    return registry;
}

}  // namespace mazekit::pacman
