#include "mazekit/map/diff/play.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mazekit/core/text.hpp"
#include "mazekit/map/diff/tile_group.hpp"

namespace mazekit::map {
namespace {

double length_of(const std::vector<Step>& steps) {
    double tiles = 0;
    for (const Step& step : steps) {
        if (step.path.empty()) ++tiles;
        for (std::size_t i = 1; i < step.path.size(); ++i)
            tiles += std::hypot(step.path[i].x - step.path[i - 1].x, step.path[i].y - step.path[i - 1].y);
    }
    return std::round(tiles);
}

/// Whether the player could stand there.
bool is_ground(const Level& level, Point at) {
    const Grid& grid = level.grid;
    if (!grid.contains(at) || grid.has(grid.tile(at), solid)) return false;
    if (level.legend->movement.kind != Movement::Kind::platformer) return true;
    const Point below{at.x, at.y + 1};
    return grid.contains(below) && grid.has(grid.tile(below), {Role::wall, Role::platform, Role::ladder});
}

}  // namespace

PlayRecord::Played& PlayRecord::of(const LevelPtr& level) {
    return by_name_.try_emplace(level->name, Played{level, std::vector<bool>(level->grid.size())}).first->second;
}

void PlayRecord::add_world(const World& world, const Verdict& verdict) {
    const std::scoped_lock lock(mutex_);
    if (world.entry == World::Entry::stranded) {
        for (const LevelPtr& level : world.levels()) of(level);
    }
    if (verdict.result == Verdict::Result::solved && !verdict.steps.empty())
        of(world.levels().front()).way = length_of(verdict.steps);
}

void PlayRecord::add_reach(const Reach& reach) {
    const World& world = reach.graph.world;
    if (world.entry != World::Entry::player) return;
    const std::scoped_lock lock(mutex_);
    for (std::size_t index = 0; index < world.levels().size(); ++index) {
        std::vector<bool>& is_reached = of(world.levels()[index]).is_reached;
        for (Tile tile = 0; tile < is_reached.size(); ++tile) {
            if (reach.has_place(world.place(index, tile))) is_reached[tile] = true;
        }
    }
}

void PlayRecord::compare(const Played& before, const Played& now, Point shift, std::vector<Change>& changes) {
    const Level &old = *before.level, &level = *now.level;
    TileGroup gained, lost;
    const bool is_as_it_was = &old == &level && before.is_reached == now.is_reached;
    for (Tile tile = 0; tile < level.grid.size() && !is_as_it_was; ++tile) {
        const Point at = level.shown(tile), then{at.x - shift.x - old.origin.x, at.y - shift.y - old.origin.y};
        // Where ground has come or gone, the edit says so.
        if (!old.grid.contains(then) || before.is_reached[old.grid.tile(then)] == now.is_reached[tile]) continue;
        if (is_ground(old, then) && is_ground(level, level.grid.point(tile)))
            (now.is_reached[tile] ? gained : lost).add(at);
    }
    const auto add = [&](Change::Kind kind, const TileGroup& tiles, std::string_view when) {
        if (tiles.count() == 0) return;
        changes.push_back({kind,
                           fmt::format("{} of ground can {} be reached, {}", counted(tiles.count(), "tile"), when,
                                       tiles.whereabouts(level)),
                           tiles.boxes(), level.name});
    };
    add(Change::Kind::gained, gained, "now");
    add(Change::Kind::lost, lost, "no longer");

    if (!before.way || !now.way) return;
    // Jumps that are equally good differ a little in length.
    const double more = *now.way - *before.way,
                 least = level.legend->movement.kind == Movement::Kind::grid ? 0 : *before.way / 20;
    if (std::abs(more) <= least) return;
    changes.push_back({Change::Kind::way,
                       fmt::format("the way to win is {} {}: {} → {}", counted(std::lround(std::abs(more)), "tile"),
                                   more > 0 ? "longer" : "shorter", std::lround(*before.way), std::lround(*now.way)),
                       {},
                       level.name});
}

std::vector<Change> PlayRecord::changes_since(const PlayRecord& before, const OldFiles& old,
                                              const std::vector<LevelPair>& pairs) const {
    std::map<std::string, const LevelPair*> by_new_name;
    for (const LevelPair& pair : pairs) {
        if (pair.now) by_new_name[pair.now->name] = &pair;
    }
    std::map<std::string, const Played*> by_real_name;
    for (const auto& [name, played] : before.by_name_) by_real_name[old.as_now(name)] = &played;
    std::vector<Change> changes;
    for (const auto& [name, played] : by_name_) {
        const LevelPair* pair = by_new_name.contains(name) ? by_new_name.at(name) : nullptr;
        if (pair != nullptr && !pair->before) continue;
        const auto earlier = by_real_name.find(pair != nullptr ? old.as_now(pair->before->name) : real_name(name));
        if (earlier != by_real_name.end())
            compare(*earlier->second, played, pair != nullptr ? pair->edits.shift : Point(), changes);
    }
    return changes;
}

}  // namespace mazekit::map
