#include "mazekit/map/stats.hpp"

#include <algorithm>

#include "mazekit/map/distances.hpp"
#include "mazekit/map/reach.hpp"

namespace mazekit::map {
namespace {

std::size_t depth_of_dead_end(const Grid& grid, Tile tile) {
    std::size_t steps = 0;
    for (Ways on = grid.exits(tile); on.count() == 1; ++steps) {
        tile = grid.neighbour(tile, *on);
        on = grid.exits(tile).without(opposite(*on));
    }
    return steps;
}

std::optional<std::size_t> steps_to_nearest_ghost(const Level& level) {
    if (level.players.empty()) return std::nullopt;
    const OpenTiles open(level.grid);
    DistanceField field(open, level.players);
    const std::vector<Tile> homes = find_homes(level);
    std::uint32_t nearest = unreachable;
    for (std::size_t i = 0; i < homes.size(); ++i) {
        nearest =
            std::min(nearest, field.from(level.grid.role(level.ghosts[i]) == Role::caged ? homes[i] : level.ghosts[i]));
    }
    return nearest == unreachable ? std::nullopt : std::optional<std::size_t>(nearest);
}

}  // namespace

Stats measure(const Level& level) {
    const Grid& grid = level.grid;
    const Reach reach = find_reach(level);
    Stats stats{.width = grid.width(),
                .height = grid.height(),
                .ghosts = level.ghosts.size(),
                .nearest_ghost = steps_to_nearest_ghost(level)};
    for (Tile tile = 0; tile < grid.size(); ++tile) {
        stats.pellets += is_food(grid.role(tile)) ? 1 : 0;
        stats.power_pellets += grid.role(tile) == Role::power ? 1 : 0;
        if (level.players.empty() ? !can_enter(grid.role(tile)) : !reach.in_play_area(tile)) continue;
        const Ways exits = grid.exits(tile);
        stats.tunnels +=
            Ways{exits.bits & grid.edges(tile).bits}.without(Direction::right).without(Direction::down).count();
        stats.junctions += exits.count() > 2 ? 1 : 0;
        if (exits.count() != 1) continue;
        ++stats.dead_ends;
        stats.deepest_dead_end = std::max(stats.deepest_dead_end, depth_of_dead_end(grid, tile));
    }
    return stats;
}

}  // namespace mazekit::map
