#include "mazekit/map/moves/shapes/scene.hpp"

#include <ranges>

#include "mazekit/core/ranges.hpp"
#include "mazekit/map/moves/shapes/slices.hpp"

namespace mazekit::map {
namespace {

using BlockKind = Block::Kind;

bool is_trigger(const Symbol& symbol) {
    return symbol.roles.has({Role::goal, Role::exit, Role::link}) || symbol.is_door() || symbol.is_key ||
           symbol.gives || symbol.after || symbol.is_prerequisite;
}

/// A ladder that opens is a shaft instead, so that it opens nothing sideways.
bool opens_wall(const Symbol& symbol, bool has_gravity) {
    if (has_gravity && symbol.roles.has(Role::ladder)) return false;
    return symbol.opens_walls || (symbol.beside && symbol.roles.has(Role::link));
}

/// What is left of each rectangle round a hole.
void cut_hole(std::vector<Rect>& rects, const Rect& hole) {
    const auto hit = std::partition(rects.begin(), rects.end(), [&](const Rect& each) { return !each.meets(hole); });
    const std::vector<Rect> cut(hit, rects.end());
    rects.erase(hit, rects.end());
    for (const auto& [x, y] : cut) {
        const Span level_with = y.within(hole.y);
        for (const Rect part :
             {Rect{x, {y.low, hole.y.low - 1}}, Rect{x, {hole.y.high + 1, y.high}},
              Rect{{x.low, hole.x.low - 1}, level_with}, Rect{{hole.x.high + 1, x.high}, level_with}}) {
            if (!part.x.empty() && !part.y.empty()) rects.push_back(part);
        }
    }
}

const Level& first_level(const World& world) { return *world.levels().front(); }

}  // namespace

bool Trigger::is_only_goal() const {
    return !symbol->roles.has({Role::exit, Role::link}) && !symbol->is_door() && !symbol->is_key && !symbol->gives &&
           !symbol->after && !symbol->is_prerequisite;
}

Scene::Scene(const World& of, Budget& budget)
    : world(of),
      has_gravity(first_level(world).legend->movement.kind == Movement::Kind::platformer),
      layout(world, has_gravity),
      width(to_units(first_level(world).legend->movement.size.x)),
      height(to_units(first_level(world).legend->movement.size.y)),
      tile(to_units(std::min(first_level(world).tile_size.x, first_level(world).tile_size.y))),
      grain(tile / 8),
      step(tile / 16),
      budget_(budget),
      memory_(budget) {
    if (!layout.fits()) throw OutOfBudget();
    for (const Door& door : find_doors(world)) {
        for (const auto& [level, thing] : door.things)
            door_groups_.emplace(TriggerKey(level, door.symbol->id, thing.tile, thing.object), door.group);
        for (const Place each : door.places) door_tiles_.emplace(door.symbol->id, each, door.terms);
    }
    for (const Link& link : world.links()) links_.emplace(link.object, &link);
    add_edges();
    for (std::size_t level = 0; level < world.levels().size(); ++level) add_walls(level);
    const auto has_effect = [](const Symbol& symbol) {
        return is_trigger(symbol) || symbol.one_way != Direction::none ||
               symbol.roles.has({Role::platform, Role::ladder, Role::spring, Role::hazard});
    };
    world.each_thing(has_effect, [&](std::size_t level, const Thing& thing) { add_thing(level, thing); });
}

Position Scene::standing_at(std::size_t level, Corner feet) const {
    const Position point = layout.on_plane(level, feet);
    return {point.x - width / 2, point.y};
}

Corner Scene::feet(std::size_t level, Position at) const { return layout.in_tiles(level, {at.x + width / 2, at.y}); }

Place Scene::place(Position at) const {
    for (const Unit x : {at.x + width / 2, at.x, at.x + width - 1}) {
        const bool is_held_up = world.roles(layout.place({x, at.y})).has({Role::wall, Role::platform});
        if (has_gravity && is_held_up) return layout.place({x, at.y - 1});
    }
    return layout.place({at.x + width / 2, at.y - 1});
}

Rect Scene::touching(const Rect& part) const {
    return {{part.x.low - width + 1, part.x.high}, {part.y.low + 1, part.y.high + height}};
}

Rect Scene::on_top_of(const Rect& part) const { return {touching(part).x, {part.y.low, part.y.low}}; }

std::vector<Rect> Scene::slices_of(std::size_t level, const Thing& thing) const {
    std::vector<Rect> all;
    for (const Shape& shape : world.levels()[level]->shapes_of(thing)) {
        const auto on_plane = [&](Corner corner) { return layout.on_plane(level, corner); };
        const std::vector<Rect> slices = slice(collect(shape.corners, on_plane), shape.is_closed, step);
        budget_.spend(slices.size() * shape.corners.size());
        all.insert(all.end(), slices.begin(), slices.end());
    }
    return all;
}

/// Where a player stands on a shape: on each slice, but for the part that is under the one before.
std::vector<Rect> Scene::tops_of(const std::vector<Rect>& slices) const {
    std::vector<Rect> tops;
    for (auto own = slices.begin(); own != slices.end(); ++own) {
        std::vector<Span> bare{on_top_of(*own).x};
        for (const Rect& above : std::span(slices.begin(), own) | std::views::reverse) {
            if (above.y.high + 1 < own->y.low) break;
            if (above.y.low < own->y.low) subtract(bare, on_top_of(above).x);
        }
        for (const Span span : bare) tops.push_back({span, on_top_of(*own).y});
    }
    return tops;
}

void Scene::add(const Block& block) {
    memory_.add(4 * sizeof(Block));
    if (!block.rect.x.empty() && !block.rect.y.empty()) blocks.push_back(block);
}

void Scene::add_edges() {
    for (const Direction side : directions) {
        const bool is_death = has_gravity && side == Direction::down;
        for (const Rect& edge : layout.edges(side))
            add({touching(edge), is_death ? BlockKind::hazard : BlockKind::wall});
    }
    // Without gravity, the player can stay anywhere.
    if (!has_gravity) add({touching(layout.bounds), BlockKind::hold});
}

void Scene::add_walls(std::size_t index) {
    const Level& level = *world.levels()[index];
    std::vector<Rect> walls;
    const auto is_wall = [](const Symbol& symbol) { return symbol.roles.has(Role::wall); };
    level.each_thing(is_wall, [&](const Thing& thing) {
        if (thing.object != nullptr || !thing.fills_tile()) {
            std::ranges::copy(slices_of(index, thing), std::back_inserter(walls));
            return;
        }
        const Point at = level.grid.point(thing.tile);
        const Rect own = layout.on_plane(index, Box{static_cast<double>(at.x), static_cast<double>(at.y)});
        const bool goes_on = !walls.empty() && walls.back().y == own.y && walls.back().x.high + 1 == own.x.low;
        goes_on ? void(walls.back().x.high = own.x.high) : walls.push_back(own);
    });
    const auto opens = [&](const Symbol& symbol) { return opens_wall(symbol, has_gravity); };
    level.each_thing(opens, [&](const Thing& thing) {
        const Unit reach = thing.symbol->opens_walls && thing.symbol->beside ? tile : 0;
        for (const Rect& hole : slices_of(index, thing)) {
            budget_.spend(cost::of_comparing(walls.size()));
            cut_hole(walls, {hole.x.grown(reach), hole.y});
            cut_hole(walls, {hole.x, hole.y.grown(reach)});
        }
    });
    for (const Rect& wall : walls) {
        add({touching(wall), BlockKind::wall});
        if (wall.y.low > layout.rooms[index].y.low) continue;
        for (const auto& [under, sky] : layout.skies) {
            if (under == index && sky.x.meets(wall.x)) add({touching({sky.x.within(wall.x), sky.y}), BlockKind::wall});
        }
    }
}

void Scene::add_thing(std::size_t level, const Thing& thing) {
    const Symbol& symbol = *thing.symbol;
    const std::vector<Rect> slices = slices_of(level, thing);
    if (is_trigger(symbol)) add_trigger(level, thing, slices);
    for (const Rect& part : slices) {
        if (symbol.roles.has(Role::hazard)) add({touching(part), BlockKind::hazard});
        if (symbol.one_way != Direction::none)
            add({.rect = touching(part), .kind = BlockKind::one_way, .one_way = thing.one_way()});
        if (!has_gravity) continue;
        if (symbol.roles.has(Role::spring)) add({touching(part), BlockKind::spring, &symbol});
        if (!symbol.roles.has(Role::ladder)) continue;
        // A player who stands on a ladder's top can climb down it, and one under a shaft can climb up.
        const Rect ladder{touching(part).x, {part.y.low, touching(part).y.high + (symbol.opens_walls ? 1 : 0)}};
        add({ladder, BlockKind::hold});
        if (symbol.opens_walls) add_shaft(part);
    }
    if (!has_gravity || (!symbol.roles.has(Role::platform) && !symbol.is_door())) return;
    const bool is_platform = symbol.roles.has(Role::platform);
    if (!is_platform && (symbol.roles.has({Role::goal, Role::exit, Role::link}) || is_under_its_like(level, thing)))
        return;
    for (const Rect& top : tops_of(slices)) {
        if (thing.object != nullptr && !thing.object->track.empty()) {
            add_track(level, top, thing.object->track);
        } else {
            add({top, is_platform ? BlockKind::platform : BlockKind::trapdoor});
        }
    }
}

/// The player can wait for it anywhere, so each position on it at any time is one to stay at.
void Scene::add_track(std::size_t level, const Rect& top, const std::vector<Corner>& track) {
    const Corner size = world.levels()[level]->tile_size;
    const auto top_at = [&](Corner from, Corner to, double share) {
        return Rect{top.x.moved(to_units(std::lerp(from.x, to.x, share) * size.x)),
                    top.y.moved(to_units(std::lerp(from.y, to.y, share) * size.y))};
    };
    for (std::size_t i = 1; i < track.size(); ++i) {
        const Corner from = track[i - 1], to = track[i];
        const Unit shorter = to_units(std::min(std::abs(to.x - from.x) * size.x, std::abs(to.y - from.y) * size.y));
        const double parts = 1.0 + std::floor(1.0 * shorter / grain);
        for (int part = 0; part < parts; ++part)
            add({top_at(from, to, part / parts).with(top_at(from, to, (part + 1) / parts)), BlockKind::ride});
    }
}

void Scene::add_shaft(const Rect& ladder) {
    const Unit centred = ladder.x.middle() - width / 2;
    const Rect own{Span{centred, centred}.grown(std::abs(width - ladder.x.length()) / 2),
                   {ladder.y.low, ladder.y.high + height + 1}};
    budget_.spend(cost::of_comparing(shafts.size()));
    const auto above =
        std::ranges::find_if(shafts, [&](const Rect& each) { return each.x == own.x && each.meets(own); });
    above == shafts.end() ? shafts.push_back(own) : void(*above = above->with(own));
}

/// A door of several tiles can be stood on only at its top.
bool Scene::is_under_its_like(std::size_t level, const Thing& door) const {
    return !door.tiles().empty() && std::ranges::all_of(door.tiles(), [&](Tile own) {
        const Place above = world.around(world.place(level, own))[index(Direction::up)];
        return door_tiles_.contains({door.symbol->id, above, door.terms()});
    });
}

Scene::TriggerKey Scene::key_of(std::size_t level, const Thing& thing) const {
    const Symbol& symbol = *thing.symbol;
    const bool is_its_own = symbol.roles.has({Role::goal, Role::link}) || symbol.is_key;
    const TriggerKey own(level, symbol.id, thing.tile, thing.object);
    if (is_its_own) return own;
    return {level, symbol.id, symbol.is_door() ? door_groups_.at(own) : no_id, nullptr};
}

Id Scene::trigger_of(std::size_t level, const Thing& thing) const {
    const auto found = trigger_ids_.find(key_of(level, thing));
    return found == trigger_ids_.end() ? no_id : found->second;
}

void Scene::add_trigger(std::size_t level, const Thing& thing, std::vector<Rect> slices) {
    const Symbol& symbol = *thing.symbol;
    const Box box = thing.object != nullptr ? thing.object->outline.shape.bounds() : Box();
    const bool is_point = box.width == 0 && box.height == 0;
    if (is_point) slices = {layout.on_plane(level, Box{box.x - 0.5, box.y - 0.5})};
    if (slices.empty()) return;
    const auto [known, is_new] = trigger_ids_.emplace(key_of(level, thing), triggers.size());
    const Id id = known->second;
    if (is_new) {
        const Link* link = symbol.roles.has(Role::link) ? links_.at(thing.object) : nullptr;
        triggers.push_back({&symbol, level, world.place(level, thing.tile), link, touching(slices.front())});
    }
    // Half a tile is enough to reach what is set in a wall, and too little to reach through one.
    const Unit reach = symbol.beside && !symbol.is_door() && !symbol.roles.has(Role::link) ? tile / 2 : 0;
    for (const Rect& part : slices) {
        const Rect rect = touching({part.x.grown(reach), part.y.grown(reach)});
        triggers[id].bounds = triggers[id].bounds.with(rect);
        add({rect, triggers[id].is_only_sight() ? BlockKind::sight : BlockKind::trigger, &symbol, id});
    }
}

}  // namespace mazekit::map
