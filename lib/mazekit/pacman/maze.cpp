#include "mazekit/pacman/maze.hpp"

#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/text.hpp"
#include "mazekit/map/legend/reader.hpp"
#include "mazekit/pacman/looks.hpp"
#include "mazekit/runtime/random.hpp"

namespace mazekit::pacman {
namespace {

using map::Role;

constexpr Rule unplayable{"unplayable", Severity::error, "A level uses something that Pac-Man cannot play."};

/// A tile of a maze is one thing: the first of these that the level has there.
constexpr std::array<std::pair<Role, char>, 7> symbols_by_rank{{{Role::player, '@'},
                                                                {Role::ghost, '&'},
                                                                {Role::caged, '%'},
                                                                {Role::wall, '#'},
                                                                {Role::spawn, '$'},
                                                                {Role::power, '*'},
                                                                {Role::pellet, '.'}}};

std::pair<Role, char> ranked_first(map::Roles roles) {
    for (const auto& each : symbols_by_rank) {
        if (roles.has(each.first)) return each;
    }
    return {Role::floor, '_'};
}

bool has_no_rule(const map::Symbol& symbol) {
    const map::Roles roles = symbol.roles;
    return roles.has({Role::exit, Role::crate, Role::target, Role::link, Role::hazard, Role::ice}) ||
           (roles.has(Role::goal) && !roles.has(map::food)) || (roles.has(Role::enemy) && !roles.has(map::ghosts)) ||
           symbol.one_way != Direction::none || symbol.beside || symbol.opens_walls || symbol.gives ||
           symbol.is_optional;
}

/// A legend can allow what the game has no rules for.
void check_playable(const map::Level& level, Findings& findings) {
    const auto decline = [&](const Spot& spot, const std::string& why) {
        findings.add(unplayable, spot, "Pac-Man cannot play " + why);
    };
    if (level.legend == map::no_legend())
        return decline(level.spot(), "a map with no legend; mazekit-map init writes one");
    if (level.tiling != map::Tiling::square) return decline(level.spot(), "a map whose tiles are not square");
    if (const map::Movement& movement = level.legend->movement;
        movement.kind != map::Movement::Kind::grid || movement.directions != 4)
        return decline(level.spot(), R"(with any movement but "grid", in four directions)");
    if (level.players.size() > 1)
        return decline(level.spot(level.players[1]), "a level with several players; keep one");
    if (level.players.empty()) return decline(level.spot(), "a level with no player; add one");
    for (const map::Thing& thing : level.things([](const map::Symbol& s) { return s.is_door() || has_no_rule(s); })) {
        return decline(level.spot(thing),
                       thing.symbol->is_door()
                           ? "a level with a symbol that needs another; take this one out"
                           : "this " + thing.symbol->describe() + ", since it has no rule for it; take it out");
    }
    std::vector<Tile> taken;
    for (const map::Thing& actor : level.things(map::Roles{Role::player, Role::ghost, Role::caged})) {
        if (level.grid.has(actor.tile, map::solid) || contains(taken, actor.tile))
            return decline(level.spot(actor), "a level with a start in a wall or on another start; move this one");
        taken.push_back(actor.tile);
    }
    const auto is_edible = [](map::Roles roles) { return map::food.has(ranked_first(roles).first); };
    if (std::ranges::none_of(level.grid.roles(), is_edible))
        decline(level.spot(), "a level with nothing to eat; add a pellet");
}

/// A ghost leaves its spawn tile only into the play area.
void close_spawn_exits(map::Grid& grid, Tile player) {
    const std::vector<Tile> spawns = grid.find_all(Role::spawn);
    if (spawns.empty()) return;
    std::vector<std::uint8_t> in_play(grid.size());
    std::vector<Tile> queue{player};
    in_play[player] = 1;
    grid.spread(queue, [&](Tile tile, Tile) { return std::exchange(in_play[tile], 1) == 0; });
    for (const Tile spawn : spawns) {
        for (const Direction way : grid.exits(spawn)) {
            if (in_play[grid.neighbour(spawn, way)] == 0) grid.close_exit(spawn, way);
        }
    }
}

Food food_of(map::Roles roles) {
    if (roles.has(Role::power)) return Food::power;
    return roles.has(Role::pellet) ? Food::pellet : Food::none;
}

}  // namespace

std::vector<std::string> rows_of(const map::Grid& grid) {
    std::vector<std::string> rows(grid.height());
    for (Tile tile = 0; tile < grid.size(); ++tile) rows[grid.point(tile).y] += ranked_first(grid.roles()[tile]).second;
    return rows;
}

std::shared_ptr<const Maze> Maze::from(const map::Level& level, Findings& findings) {
    const std::size_t errors = findings.errors();
    check_playable(level, findings);
    return findings.errors() == errors ? std::make_shared<Maze>(level.grid) : nullptr;
}

std::shared_ptr<const Maze> Maze::restore(const Json& saved, Findings& findings) {
    auto legend = std::make_shared<map::Legend>(*map::built_in_legend("pacman"));
    legend->wrap = saved["wrap"].boolean();
    const std::optional<map::Level> level =
        map::read_level(make_source("board", join(saved["rows"].texts(), "\n"), findings), legend, findings);
    return level ? from(*level, findings) : nullptr;
}

Maze::Maze(const map::Grid& of)
    : grid(of.width(), of.height(), of.wraps(),
           collect(of.roles(), [](map::Roles all) { return map::Roles(ranked_first(all).first); })),
      player_start(grid.find_all(Role::player).front()),
      food(collect(grid.roles(), food_of)),
      pellets(grid.size() - static_cast<std::uint32_t>(std::ranges::count(food, Food::none))) {
    close_spawn_exits(grid, player_start);
    const std::vector<Tile> starts = grid.find_all(map::ghosts), homes = map::find_homes(grid, starts);
    int caged = 0;
    for (std::size_t i = 0; i < starts.size(); ++i)
        ghost_starts.push_back({starts[i], homes[i], grid.has(starts[i], Role::caged) ? ++caged : 0});

    constexpr std::uint32_t most_watched = 1 << 16;
    Random random;
    for (Tile tile = 0; tile < grid.size(); ++tile) {
        if (food[tile] != Food::none && (pellets <= most_watched || random.pick(pellets) < most_watched))
            watched_pellets.push_back(tile);
    }
}

Json Maze::save() const { return Json::object({{"wrap", grid.wraps()}, {"rows", Json::array_of(rows_of(grid))}}); }

Json Maze::board() const {
    std::vector<std::string> rows = rows_of(grid);
    for (const Tile gate : grid.find_all(Role::spawn)) {
        const bool stands_upright = !grid.exits(gate).has(Direction::up) && !grid.exits(gate).has(Direction::down);
        if (stands_upright) rows[grid.point(gate).y][grid.point(gate).x] = '|';
    }
    return Json::object({{"rows", Json::array_of(rows)}});
}

std::span<const sim::Look> Maze::looks() const { return pacman::looks(); }

}  // namespace mazekit::pacman
