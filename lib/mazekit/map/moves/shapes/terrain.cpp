#include "mazekit/map/moves/shapes/terrain.hpp"

#include "mazekit/core/ranges.hpp"

namespace mazekit::map {
namespace {

/// `otherwise` unless the zone leaves the player no say.
Footing::Kind kind_in(const Zone& zone, Footing::Kind otherwise) {
    if (zone.is_deadly) return Footing::Kind::deadly;
    return zone.launch > 0 ? Footing::Kind::spring : otherwise;
}

}  // namespace

Terrain::Terrain(const World& world, Budget& budget) : scene(world, budget), space(scene, budget), memory_(budget) {
    for (Id strip = 0; strip < space.strips.size(); ++strip) add_patches(strip);
    first_patches_.push_back(static_cast<Id>(patches.size()));
    join_beside();
    join_vertically();
    join_shafts(budget);
    gather_footings();
    if (scene.has_gravity) find_walls();
}

Space::Found Terrain::put_at(std::size_t level, Corner feet) const {
    return space.find_free(scene.standing_at(level, feet), std::max(scene.width, scene.height));
}

/// Until the footings are gathered, a piece and a floor hold their patch in place of their footing.
void Terrain::add_patches(Id id) {
    first_patches_.push_back(static_cast<Id>(patches.size()));
    Strip& strip = space.strips[id];
    const auto add = [&](const Plot& patch) {
        memory_.add(3 * sizeof(Plot));
        patches.push_back(patch);
        return static_cast<Id>(patches.size() - 1);
    };
    for (Strip::Piece& piece : strip.pieces) {
        const Zone& zone = space.zones[piece.zone];
        if (zone.grip == Zone::Grip::none && zone.launch == 0 && !zone.is_deadly) continue;
        piece.footing = add({{piece.x, strip.y}, id, kind_in(zone, Footing::Kind::grip), piece.zone});
    }
    if (!scene.has_gravity) return;
    for (Strip::Floor& floor : strip.floors) {
        const Strip::Piece* piece = strip.piece_at(floor.x.low);
        const Id zone = piece == nullptr ? plain_zone : piece->zone;
        // A step of a slope has a wall at one end. It is as wide as it is high at 45 degrees.
        const bool is_step = (floor.whole.low == strip.x.low) != (floor.whole.high == strip.x.high);
        const bool is_steep = is_step && floor.whole.length() < scene.step * 15 / 16;
        const Footing::Kind kind = kind_in(space.zones[zone], is_steep ? Footing::Kind::steep : Footing::Kind::ground);
        floor.footing = add({{floor.x, {strip.y.high, strip.y.high}}, id, kind, zone, floor.whole});
        if (piece == nullptr || piece->footing == no_id) continue;
        patches[floor.footing].next.push_back(piece->footing);
        patches[piece->footing].next.push_back(floor.footing);
    }
}

/// `way` leads from the first to the second.
void Terrain::join(Id first, Id second, Direction way) {
    const unsigned insisted = space.zones[patches[first].zone].one_way | space.zones[patches[second].zone].one_way;
    // Within a one-way thing, the player is free.
    const bool is_free = insisted == 0 || patches[first].zone == patches[second].zone ||
                         space.zones[patches[first].zone].one_way == space.zones[patches[second].zone].one_way;
    if (is_free || insisted == 1U << index(way)) patches[first].next.push_back(second);
    if (is_free || insisted == 1U << index(opposite(way))) patches[second].next.push_back(first);
}

/// Pieces of one strip that touch, and floors whose ends are at most a step apart.
void Terrain::join_beside() {
    std::vector<std::tuple<Unit, Unit, Id>> left_ends;
    for (Id id = 0; id < patches.size(); ++id) {
        const Plot& patch = patches[id];
        if (!patch.floor.empty()) {
            if (patch.kind != Footing::Kind::steep) left_ends.emplace_back(patch.x.low, patch.y.low, id);
        } else if (id > first_patches_[patch.strip] && patches[id - 1].x.high + 1 == patch.x.low) {
            join(id - 1, id, Direction::right);
        }
    }
    std::ranges::sort(left_ends);
    for (const auto& [left, y, id] : left_ends) {
        const Unit past = patches[id].x.high + 1;
        const auto first = std::ranges::lower_bound(left_ends, std::tuple(past, y - scene.step, Id{0}));
        const auto last = std::ranges::upper_bound(left_ends, std::tuple(past, y + scene.step, no_id));
        for (auto other = first; other != last; ++other) join(id, std::get<Id>(*other), Direction::right);
    }
}

void Terrain::join_vertically() {
    for (const Strip& strip : space.strips) {
        for (const Strip::Piece& upper : strip.pieces) {
            if (upper.footing == no_id) continue;
            for (const Strip::Portal& portal : strip.downs) {
                if (!portal.x.meets(upper.x)) continue;
                for (const Strip::Piece& lower : space.strips[portal.strip].pieces) {
                    if (lower.footing != no_id && lower.x.meets(upper.x))
                        join(upper.footing, lower.footing, Direction::down);
                }
            }
        }
    }
}

void Terrain::join_shafts(Budget& budget) {
    for (const Rect& shaft : scene.shafts) {
        budget.spend(cost::of_comparing(patches.size()));
        std::vector<Id> along;
        for (Id id = 0; id < patches.size(); ++id) {
            if (patches[id].floor.empty() && patches[id].meets(shaft)) along.push_back(id);
        }
        std::ranges::stable_sort(along, {}, [&](Id id) { return patches[id].y.low; });
        for (std::size_t i = 1; i < along.size(); ++i) {
            if (patches[along[i - 1]].y.high < patches[along[i]].y.low) join(along[i - 1], along[i], Direction::down);
        }
    }
}

void Terrain::gather_footings() {
    for (Id first = 0; first < patches.size(); ++first) {
        if (patches[first].footing != no_id) continue;
        const auto id = static_cast<Id>(footings.size());
        Footing footing{patches[first].kind, patches[first].zone, patches[first], {first}};
        patches[first].footing = id;
        for (std::size_t done = 0; done < footing.patches.size(); ++done) {
            for (const Id next : patches[footing.patches[done]].next) {
                Plot& other = patches[next];
                if (other.footing != no_id || other.kind != footing.kind || other.zone != footing.zone) continue;
                if (footing.kind == Footing::Kind::spring && !other.x.meets(footing.bounds.x)) continue;
                other.footing = id;
                footing.patches.push_back(next);
                footing.bounds = footing.bounds.with(other);
            }
        }
        footings.push_back(std::move(footing));
    }
    for (const Plot& patch : patches) {
        for (const Id next : patch.next) {
            if (patches[next].footing != patch.footing) footings[patch.footing].next.push_back(patches[next].footing);
        }
    }
    for (Footing& footing : footings) sort_and_drop_repeats(footing.next);
    for (Strip& strip : space.strips) {
        for (Strip::Piece& piece : strip.pieces)
            piece.footing = piece.footing == no_id ? no_id : patches[piece.footing].footing;
        for (Strip::Floor& floor : strip.floors)
            floor.footing = floor.footing == no_id ? no_id : patches[floor.footing].footing;
    }
}

bool Terrain::is_harmless(const Zone& zone) const {
    return !zone.is_deadly && std::ranges::none_of(zone.triggers, [&](Id id) {
        return scene.triggers[id].link != nullptr || scene.triggers[id].symbol->is_door();
    });
}

/// A wall ends at a platform and where the zone changes, so that nothing is passed on the way along it.
void Terrain::find_walls() {
    walls_of_strips.assign(space.strips.size(), {no_id, no_id});
    for (Id id = 0; id < space.strips.size(); ++id) {
        const Strip& strip = space.strips[id];
        for (const int side : {0, 1}) {
            const Unit x = side == 0 ? strip.x.low : strip.x.high;
            const Strip::Piece* piece = strip.piece_at(x);
            const Id zone = piece == nullptr ? plain_zone : piece->zone;
            if (space.zones[zone].is_deadly || space.zones[zone].launch > 0) continue;
            const Id above = (side == 0 ? strip.ups.front() : strip.ups.back()).strip;
            const auto is_open = [&](const Strip::Portal& drop) { return drop.x.has(x); };
            const bool goes_on = above != no_id && std::ranges::any_of(space.strips[above].drops, is_open);
            Id wall = goes_on ? walls_of_strips[above][side] : no_id;
            if (wall == no_id || walls[wall].x != x || walls[wall].zone != zone) {
                wall = static_cast<Id>(walls.size());
                walls.push_back({x, strip.y, side == 0 ? 1 : -1, zone});
            }
            walls[wall].y.high = strip.y.high;
            walls[wall].strips.push_back(id);
            walls_of_strips[id][side] = wall;
            for (const Strip::Piece& other : strip.pieces) {
                if (other.zone == zone || is_harmless(space.zones[other.zone])) continue;
                walls[wall].clearance = std::min(walls[wall].clearance, other.x.distance({x, x}));
            }
        }
    }
    // The steps of a slope are no walls.
    for (std::array<Id, 2>& sides : walls_of_strips) {
        for (Id& wall : sides) wall = wall != no_id && walls[wall].y.length() > scene.grain ? wall : no_id;
    }
}

}  // namespace mazekit::map
