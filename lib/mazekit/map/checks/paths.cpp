#include "mazekit/map/checks/steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mazekit/core/text.hpp"
#include "mazekit/map/model/rules.hpp"
#include "mazekit/map/moves/distances.hpp"
#include "mazekit/map/world/sides.hpp"

namespace mazekit::map {
namespace {

/// A map's edge is a boundary, unless its legend says otherwise.
Rule open_edge(const Level& level) { return level.is_text ? rules::open_edge : rules::open_edge.at(Severity::off); }

bool checks_edges(const Level& level) {
    if (level.legend->movement.kind == Movement::Kind::platformer) return false;
    if (level.grid.wraps()) return level.tiling == Tiling::square;  // only there does each tile face just one
    return level.legend->rule(open_edge(level)).severity != Severity::off;
}

class PathCheck {
public:
    PathCheck(const Reporter& reporter, const Reach& reach, std::size_t index)
        : reporter_(reporter),
          world_(reporter.world),
          reach_(reach),
          index_(index),
          level_(*world_.levels()[index]),
          grid_(level_.grid) {}

    void check_edges() const {
        if (!checks_edges(level_)) return;
        std::set<Tile> open;
        const auto visit = [&](Direction edge, Point first, Tile step, int count) {
            for (int i = 0; i < count; ++i) {
                const Tile tile = grid_.tile(first) + i * step;
                if (in_play_area(tile) && is_open(tile, edge)) open.insert(tile);
            }
        };
        const int width = grid_.width(), height = grid_.height();
        visit(Direction::up, {0, 0}, 1, width);
        visit(Direction::down, {0, height - 1}, 1, width);
        visit(Direction::left, {0, 0}, width, height);
        visit(Direction::right, {width - 1, 0}, width, height);
        for (const Thing& thing : level_.things([](const Symbol& symbol) { return symbol.edge; })) {
            for (const Tile tile : thing.tiles()) open.erase(tile);
        }
        if (grid_.wraps()) {
            for (const Tile tile : open) check_tunnel(tile);
        } else {
            while (!open.empty()) report_opening(open);
        }
    }

    /// `near` is nothing where there is no player to be near to.
    void check_enemies(const std::optional<StepCounts>& near) const {
        const std::vector<Tile> starts = grid_.find_all(Role::enemy);
        const std::vector<Tile> homes = find_homes(grid_, starts);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            const Tile start = starts[i];
            if (grid_.has(start, Role::wall)) continue;  // that is `buried`
            const bool is_free = !grid_.has(start, Role::caged);
            const Tile from = is_free ? start : homes[i];
            if (grid_.has(start, ghosts) && !leads_into_play(from)) {
                const Thing ghost = thing_at(start, ghosts);
                reporter_.report(rules::trapped_ghost, index_, ghost, [&] {
                    if (from == start)
                        return "this " + ghost.symbol->describe() + " is shut out of the play area; open a way to it";
                    return fmt::format("this {} is let out at {}, which has no way into the play area; open one",
                                       ghost.symbol->describe(), level_.position(from));
                });
            } else if (const auto steps = is_free && near ? near->to(world_.place(index_, start)) : std::nullopt) {
                const Thing enemy = thing_at(start, Role::enemy);
                reporter_.report(rules::unfair_start, index_, enemy, [&] {
                    return fmt::format("this {} starts {} from the player; move it at least 3 away",
                                       enemy.symbol->describe(), counted(*steps, "step"));
                });
            }
        }
    }

private:
    [[nodiscard]] bool in_play_area(Tile tile) const { return reach_.has_place(world_.place(index_, tile)); }

    /// For a tile at that edge: whether no thin wall closes it, and no link or other level takes the player on.
    [[nodiscard]] bool is_open(Tile tile, Direction edge) const {
        return !grid_.has(tile, Role::link) && !level_.is_fenced(tile, edge) &&
               (grid_.wraps() || world_.around(world_.place(index_, tile))[index(edge)] == nowhere);
    }

    /// There must be one.
    [[nodiscard]] Thing thing_at(Tile tile, Roles any) const {
        const std::vector<Thing> there = level_.things_at(tile);
        return *std::ranges::find_if(there, [&](const Thing& thing) { return thing.symbol->roles.has(any); });
    }

    void check_tunnel(Tile tile) const {
        const DirectionSet blocked{grid_.edges(tile).bits & ~grid_.exits(tile).bits};
        if (blocked.empty()) return;
        const Tile beyond = grid_.neighbour(tile, *blocked);
        const auto describe = [&] {
            return fmt::format("going {} from here wraps round to the {} at {}; open that side or close this one",
                               direction_names[index(*blocked)], thing_at(beyond, solid).symbol->describe(),
                               level_.position(beyond));
        };
        reporter_.report(rules::one_sided_tunnel, index_, tile, describe, {tile});
    }

    /// Reports the first stretch of `open` edge tiles, and takes it out.
    void report_opening(std::set<Tile>& open) const {
        std::vector<Tile> stretch{open.extract(open.begin()).value()};
        grid_.spread(stretch, [&](Tile tile, Tile) { return open.erase(tile) > 0; });
        const auto describe = [&] {
            return fmt::format(
                "the player can walk off the level here{}; wall it in, or give a symbol that belongs in "
                "the outer wall \"edge\": true",
                stretch.size() > 1 ? fmt::format(", along {} tiles", grouped(stretch.size())) : "");
        };
        reporter_.report(open_edge(level_), index_, stretch.front(), describe, stretch);
    }

    [[nodiscard]] bool leads_into_play(Tile tile) const {
        if (!grid_.has(tile, Role::spawn)) return in_play_area(tile);
        return std::ranges::any_of(sides(world_, world_.place(index_, tile)),
                                   [&](Place next) { return next != nowhere && reach_.has_place(next); });
    }

    const Reporter& reporter_;
    const World& world_;
    const Reach& reach_;
    std::size_t index_;
    const Level& level_;
    const Grid& grid_;
};

}  // namespace

bool has_paths_to_check(const Level& level) {
    return checks_edges(level) ||
           level.legend->with_role({Role::player, Role::goal, Role::target, Role::exit, Role::enemy}) != nullptr;
}

void check_paths(const Reporter& reporter, const Reach& reach) {
    constexpr std::uint32_t unfair_steps = 2;
    std::optional<StepCounts> near;
    if (reporter.world.entry == World::Entry::player && reporter.world.has(Role::enemy))
        near.emplace(reach.graph, unfair_steps);
    for (std::size_t level = 0; level < reporter.world.levels().size(); ++level) {
        const PathCheck check(reporter, reach, level);
        check.check_edges();
        check.check_enemies(near);
    }
}

}  // namespace mazekit::map
