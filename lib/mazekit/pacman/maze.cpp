#include "mazekit/pacman/maze.hpp"

#include "mazekit/map/reach.hpp"

namespace mazekit::pacman {
namespace {

using map::Role;
using map::Ways;

constexpr Rule unplayable{"unplayable", Severity::error, "A level uses something that Pac-Man cannot play."};
constexpr std::uint32_t no_legs = UINT32_MAX;

/// A legend can allow what the game has no rules for.
void check_playable(const map::Level& level, Findings& findings) {
    const auto decline = [&](Tile tile, const std::string& why) {
        findings.add(unplayable, level.spot(tile), "Pac-Man cannot play " + why);
    };
    const auto is_door = [&](map::SymbolId id) { return level.legend->symbols[id].needs.has_value(); };
    if (level.players.size() > 1) return decline(level.players[1], "a level with several players; keep one");
    if (level.players.empty()) return decline(0, "a level with no player; add one");
    if (const auto door = std::ranges::find_if(level.symbols, is_door); door != level.symbols.end()) {
        return decline(door - level.symbols.begin(), "a level with a symbol that needs another; take this one out");
    }
    if (std::ranges::none_of(level.grid.roles(), map::is_food)) decline(0, "a level with nothing to eat; add a pellet");
}

void close_spawn_exits(map::Level& level) {
    const std::vector<Tile> spawns = level.grid.find_all(Role::spawn);
    if (spawns.empty()) return;
    const map::Reach reach = map::find_reach(level);
    for (const Tile spawn : spawns) {
        for (const Direction way : level.grid.exits(spawn)) {
            if (!reach.in_play_area(level.grid.neighbour(spawn, way))) level.grid.close_exit(spawn, way);
        }
    }
}

/// Whether a leg can run on through the tile. Legs end at the grid's edge, so that only their last step can wrap, and
/// at every 32nd tile, so that their length fits a byte.
bool is_passed_through(const map::Grid& grid, Tile tile, map::Point at) {
    constexpr Ways across{0b0011}, down{0b1100};
    const bool is_straight =
        (grid.exits(tile) == across && at.x % 32 != 0) || (grid.exits(tile) == down && at.y % 32 != 0);
    return is_straight && grid.edges(tile).empty() && grid.role(tile) >= Role::floor && grid.role(tile) < Role::player;
}

}  // namespace

std::shared_ptr<const Maze> Maze::from(map::Level level, Findings& findings) {
    const std::size_t errors = findings.errors();
    check_playable(level, findings);
    return findings.errors() == errors ? std::make_shared<Maze>(std::move(level)) : nullptr;
}

Maze::Maze(map::Level level)
    : food(level.grid.size()), size_{level.grid.width() * quarters, level.grid.height() * quarters} {
    close_spawn_exits(level);
    const std::vector<Tile> homes = map::find_homes(level);
    grid = std::move(level.grid);
    std::ranges::transform(grid.roles(), food.begin(), [](Role role) {
        return role == Role::pellet ? Food::pellet : role == Role::power ? Food::power : Food::none;
    });
    pellets = grid.size() - static_cast<std::uint32_t>(std::ranges::count(food, Food::none));

    const std::vector<std::uint32_t> first_legs = lay_legs(homes);
    const auto placed_at = [&](Tile at) {
        return leg_to(at, 0, map::index(Direction::left) + Leg::staying, first_legs);
    };
    player_start = placed_at(level.players.front());
    int caged = 0;
    for (std::size_t i = 0; i < homes.size(); ++i) {
        ghost_starts.push_back(
            {placed_at(level.ghosts[i]), placed_at(homes[i]), grid.role(level.ghosts[i]) == Role::caged ? ++caged : 0});
    }
}

std::vector<std::uint32_t> Maze::lay_legs(const std::vector<Tile>& homes) {
    std::vector<std::uint32_t> first_legs(grid.size(), no_legs);
    for (const Tile home : homes) {
        for (const Direction way : grid.exits(home))
            first_legs[grid.neighbour(home, way)] = 0;  // may be entered sideways
    }
    std::vector<Tile> ends;
    std::uint32_t count = 0;
    for (map::Point at; at.y < grid.height(); ++at.y) {
        for (at.x = 0; at.x < grid.width(); ++at.x) {
            const Tile each = grid.tile(at);
            if (grid.role(each) == Role::wall || (first_legs[each] == no_legs && is_passed_through(grid, each, at)))
                continue;
            first_legs[each] = count;
            count += std::max(grid.exits(each).count(), 1U);
            ends.push_back(each);
        }
    }
    legs_.reserve(count);
    for (const Tile from : ends) {
        if (grid.exits(from).empty()) legs_.push_back(leg_to(from, UINT8_MAX, Leg::staying, first_legs));
        for (const Direction way : grid.exits(from)) {
            Tile end = grid.neighbour(from, way);
            unsigned turns = quarters;
            for (; first_legs[end] == no_legs && grid.exits(end).has(way); turns += quarters)
                end = grid.neighbour(end, way);
            legs_.push_back(leg_to(end, turns, map::index(way), first_legs));
        }
    }
    return first_legs;
}

Leg Maze::leg_to(Tile end, unsigned turns, unsigned way, const std::vector<std::uint32_t>& first_legs) const {
    const map::Point at = grid.point(end);
    Leg leg = Leg::to({at.x * quarters, at.y * quarters}, turns, way);
    const Ways exits = grid.exits(end), choices = ways_on(end, leg.heading());
    const Ways before_back{exits.bits & ((1U << map::index(opposite(leg.heading()))) - 1)};
    leg.choices = static_cast<std::uint8_t>(choices.count());
    leg.back = static_cast<std::uint8_t>(choices == exits ? map::directions.size() : before_back.count());
    leg.next = first_legs[end];
    return leg;
}

}  // namespace mazekit::pacman
