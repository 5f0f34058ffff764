#include "mazekit/pacman/maze.hpp"

#include <algorithm>

#include "mazekit/core/random.hpp"
#include "mazekit/map/reach.hpp"

namespace mazekit::pacman {
namespace {

using map::Role;

constexpr Rule unplayable{"unplayable", Severity::error, "A level uses something that Pac-Man cannot play."};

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

}  // namespace

std::shared_ptr<const Maze> Maze::from(map::Level level, Findings& findings) {
    const std::size_t errors = findings.errors();
    check_playable(level, findings);
    return findings.errors() == errors ? std::make_shared<Maze>(std::move(level)) : nullptr;
}

Maze::Maze(map::Level level) : player_start(level.players.front()), food(level.grid.size()) {
    close_spawn_exits(level);
    const std::vector<Tile> homes = map::find_homes(level);
    grid = std::move(level.grid);
    std::ranges::transform(grid.roles(), food.begin(), [](Role role) {
        return role == Role::pellet ? Food::pellet : role == Role::power ? Food::power : Food::none;
    });
    pellets = grid.size() - static_cast<std::uint32_t>(std::ranges::count(food, Food::none));
    constexpr std::uint32_t most_watched = 1 << 16;
    Random random;
    for (Tile tile = 0; tile < grid.size(); ++tile) {
        if (food[tile] != Food::none && (pellets <= most_watched || random.pick(pellets) < most_watched))
            watched_pellets.push_back(tile);
    }
    int caged = 0;
    for (std::size_t i = 0; i < homes.size(); ++i) {
        ghost_starts.push_back({level.ghosts[i], homes[i], grid.role(level.ghosts[i]) == Role::caged ? ++caged : 0});
    }
}

}  // namespace mazekit::pacman
