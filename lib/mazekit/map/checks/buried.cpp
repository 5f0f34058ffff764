#include "mazekit/map/checks/steps.hpp"

#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

/// On a grid a wall fills its tiles. A player with a size meets its very shape.
bool is_in_a_wall(const Level& level, Corner point) {
    const Point at = Shape{{point}}.middle();
    if (!level.grid.contains(at) || !level.grid.has(level.grid.tile(at), Role::wall)) return false;
    if (level.legend->movement.kind == Movement::Kind::grid) return true;
    const auto onto_first_tile = [&](const Shape& shape) { return shape.moved({0.5 - point.x, 0.5 - point.y}); };
    return std::ranges::any_of(level.things_at(level.grid.tile(at)), [&](const Thing& wall) {
        return wall.symbol->roles.has(Role::wall) &&
               !footprint_of(collect(level.shapes_of(wall), onto_first_tile), {}, 1, 1).tiles.empty();
    });
}

/// One that is placed on a wall's very edge, as a point on the ground is, is not.
bool is_buried(const Level& level, const Thing& thing) {
    if (!level.grid.has(thing.tile, Role::wall) || thing.symbol->roles.has(Role::wall)) return false;
    constexpr double depth = 0.2;
    const Box box = frame_of(level.shapes_of(thing)).bounds();
    const Corner middle{box.x + box.width / 2, box.y + box.height / 2};
    return std::ranges::all_of(directions, [&](Direction way) {
        const Point step = unit_steps[index(way)];
        return is_in_a_wall(level, {middle.x + step.x * depth, middle.y + step.y * depth});
    });
}

}  // namespace

bool check_buried(const Reporter& reporter) {
    const World& world = reporter.world;
    if (world.levels().front()->is_text) return true;
    bool can_start = true;
    const auto moves = [](const Symbol& symbol) { return symbol.roles.has({Role::player, Role::enemy}); };
    world.each_thing(moves, [&](std::size_t index, const Thing& thing) {
        const Level& level = *world.levels()[index];
        const bool is_start = thing.symbol->roles.has(Role::player);
        const bool is_off_map = thing.tiles().empty();
        // A start that is off the map is `player-count`.
        if (is_off_map ? is_start : !is_buried(level, thing)) return;
        const Rule rule = rules::buried.at(is_start ? Severity::error : Severity::warning);
        reporter.report(rule, index, thing, [&] {
            return "this " + thing.symbol->describe() +
                   (is_off_map ? " is off the map; move it onto it" : " is inside a wall; move it out");
        });
        can_start &= !is_start || level.legend->rule(rule).severity != Severity::error;
    });
    return can_start;
}

}  // namespace mazekit::map
