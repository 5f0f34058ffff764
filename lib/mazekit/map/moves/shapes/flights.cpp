#include "mazekit/map/moves/shapes/flights.hpp"

namespace mazekit::map {
namespace {

/// Those of a list, which runs from left to right, that meet a span.
template <class Part>
std::span<const Part> parts_in(const std::vector<Part>& parts, Span x) {
    auto first = parts.begin();
    while (first != parts.end() && first->x.high < x.low) ++first;
    auto last = first;
    while (last != parts.end() && last->x.low <= x.high) ++last;
    return {first, last};
}

}  // namespace

Flights::Flights(const Terrain& terrain, const Physics& physics, ArcTable& table, Care care, FlightListener& listener,
                 Budget& budget, std::vector<TrailPoint>* trail)
    : terrain_(terrain),
      strips_(terrain.space.strips),
      physics_(physics),
      table_(table),
      care_(care),
      listener_(listener),
      budget_(budget),
      trail_(trail),
      waiting_(2 * (physics.movement.air_jumps + 2)) {}

void Flights::record(Arc& arc) {
    if (trail_ == nullptr) return;
    trail_->push_back({arc.trail, arc.strip, arc.x, arc.speeds, arc.y, arc.motion, arc.forced_speed});
    arc.trail = static_cast<Id>(trail_->size() - 1);
    arc.motion = Arc::Motion::still;
}

void Flights::begin(Arc arc) {
    // A fall that goes on from a passage must get clear of its own entry in the table before it looks there.
    arc.top = arc.y;
    if (arc.trail == no_id) record(arc);
    queue(arc);
}

void Flights::queue(const Arc& arc) {
    const Unit lowest = prospects_ == nullptr ? farthest : prospects_->lowest_hope(arc);
    if (prospects_ != nullptr && !prospects_->has_hope(arc, lowest)) return;
    budget_.spend(cost::beginning_an_arc);
    const Id entry = table_.add(arc, physics_);
    if (entry == no_id) return;
    const std::size_t moves_left = arc.air_jumps + (arc.has_dash ? 1 : 0);
    auto& arcs = waiting_[2 * moves_left + (arc.phase == Arc::Phase::fall ? 0 : 1)];
    if (arcs.size() == arcs.capacity()) memory_.add(arcs.size() * sizeof(arcs.front()));  // It is about to double.
    arcs.emplace_back(entry, arc).second.lowest = lowest;
}

void Flights::fly_all() {
    for (;;) {
        const auto ablest =
            std::find_if(waiting_.rbegin(), waiting_.rend(), [](const auto& arcs) { return !arcs.empty(); });
        if (ablest == waiting_.rend()) return;
        const auto [entry, arc] = ablest->back();
        ablest->pop_back();
        if (table_.is_replaced(entry)) continue;
        fly(arc);
        while (!split_off_.empty()) {
            const Arc part = split_off_.back();
            split_off_.pop_back();
            fly(part);
        }
    }
}

/// Nearly all of the time goes here, and flattening it saves a tenth of that.
[[gnu::flatten]] void Flights::fly(Arc arc) {
    for (;;) {
        budget_.spend(cost::flying_a_frame);
        if (strips_[arc.strip].zoned.meets(arc.x) && !pass_zones(arc)) return;
        if (arc.rest != 0) {
            if (!move_vertically(arc)) return;
        } else if ((arc.is_mid_frame && !end_frame(arc)) || !move_sideways(arc)) {
            return;
        }
    }
}

/// Takes out the players whose flight ends in a zone. False if that is all of them.
bool Flights::pass_zones(Arc& arc) {
    const Strip& strip = strips_[arc.strip];
    for (const Strip::Piece& piece : parts_in(strip.pieces, arc.x)) {
        const Zone& zone = terrain_.space.zones[piece.zone];
        Arc inside = physics_.part(arc, piece.x, strip.x);
        record(inside);
        bool ends = !zone.triggers.empty() && listener_.enter(piece.zone, inside);
        // A spring lets go of those that it is throwing.
        const bool is_thrown = zone.launch > 0 && arc.action == Arc::Action::spring && arc.is_rising();
        if (!ends && piece.footing != no_id && !is_thrown) {
            listener_.land(piece.footing, inside);
            ends = zone.is_deadly || zone.launch > 0;
        }
        if (!ends) continue;
        const bool can_stop = arc.phase == Arc::Phase::jump || (arc.is_rising() && arc.action == Arc::Action::spring);
        if (is_thorough() && can_stop && arc.y == strip.y.high && has_door(zone))
            stop_under(physics_.part(arc, piece.x, strip.x));
        if (arc.x.low < piece.x.low) split_off_.push_back(physics_.part(arc, {arc.x.low, piece.x.low - 1}, strip.x));
        if (arc.x.high <= piece.x.high) return false;
        arc = physics_.part(arc, {piece.x.high + 1, arc.x.high}, strip.x);
    }
    return true;
}

bool Flights::has_door(const Zone& zone) const {
    const auto is_door = [&](Id id) { return terrain_.scene.triggers[id].symbol->is_door(); };
    return std::ranges::any_of(zone.triggers, is_door);
}

/// For an arc that has just risen into a door, which is a ceiling while it is locked. Under an open one, a jump can be
/// ended anyway. A throw cannot, but without this a spring under a locked door would be a trap.
void Flights::stop_under(const Arc& arc) {
    const Strip& strip = strips_[arc.strip];
    for (const Strip::Portal& drop : parts_in(strip.drops, arc.x)) {
        Arc under = physics_.part(arc, drop.x, strip.x);
        under.strip = drop.strip;
        ++under.y;
        fall_from_ceiling(under);
    }
}

void Flights::fall_from_ceiling(Arc arc) {
    arc = Physics::falling(arc);
    arc.is_mid_frame = false;
    record(arc);
    try_air_moves(arc);
    queue(arc);
}

/// Tries what the player can do before the next frame. False if the arc ends, or goes on as another.
bool Flights::end_frame(Arc& arc) {
    arc.is_mid_frame = false;
    record(arc);
    if (arc.phase == Arc::Phase::fall && arc.y > arc.lowest) {
        arc.lowest = prospects_->lowest_hope(arc);
        if (arc.y > arc.lowest) return false;
    }
    if (!strips_[arc.strip].sights.empty()) look_round(arc, {arc.y, arc.y});
    if (arc.phase == Arc::Phase::run) {
        const Arc rested = physics_.refreshed(arc);
        queue(physics_.jumping(rested, physics_.jump));
        Arc off = Physics::falling(rested);
        off.frames = physics_.coyote_frames;
        if (arc.x.low + arc.speeds.low < arc.floor.low || arc.x.high + arc.speeds.high > arc.floor.high) queue(off);
        return --arc.frames > 0;
    }
    if (physics_.wall_jump > 0) touch_walls(arc);
    if (arc.phase == Arc::Phase::dash) {
        if (--arc.frames > 0) return true;
        queue(Physics::falling(arc));
        try_air_moves(Physics::falling(arc));
        return false;
    }
    const bool is_at_top = arc.is_rising() && arc.fall >= 0;
    // Not at once, since it would find itself in the table.
    const bool has_fallen = arc.phase == Arc::Phase::fall && arc.y - arc.top > 2 * terrain_.scene.grain;
    if (has_fallen && is_thorough() && table_.covers(arc, physics_)) return false;
    if (is_thorough() || is_at_top) try_air_moves(arc);
    if (is_at_top) {
        Arc down = Physics::falling(arc);
        down.fall = arc.fall;
        queue(down);
        return false;
    }
    if (is_thorough() && arc.phase == Arc::Phase::jump) queue(Physics::falling(arc));
    if (arc.frames > 0) {
        if (is_thorough()) queue(physics_.jumping(arc, physics_.jump));
        --arc.frames;
    }
    return true;
}

void Flights::touch_walls(const Arc& arc) {
    const Span sides = strips_[arc.strip].x;
    const auto [left, right] = terrain_.walls_of_strips[arc.strip];
    for (const auto& [wall, x] : {std::pair(left, sides.low), std::pair(right, sides.high)}) {
        if (wall == no_id || !arc.x.has(x)) continue;
        Arc against = arc;
        against.x = {x, x};
        record(against);
        listener_.touch_wall(wall, against);
    }
}

void Flights::try_air_moves(const Arc& arc) {
    if (arc.air_jumps > 0) {
        Arc again = physics_.jumping(arc, physics_.jump);
        --again.air_jumps;
        again.action = std::max(again.action, Arc::Action::air_jump);
        queue(again);
    }
    if (!arc.has_dash) return;
    for (const int way : {-1, 1}) queue(physics_.dashing(arc, way));
}

/// However fast they are, none gets to the far side of a hazard or a door without being in it.
Span Flights::room_between_barriers(const Strip& strip, Span from, Span to) const {
    Span room = strip.x;
    for (const Strip::Piece& piece : parts_in(strip.pieces, from.with(to))) {
        const Zone& zone = terrain_.space.zones[piece.zone];
        if (!zone.is_deadly && !has_door(zone)) continue;
        if (piece.x.low > from.high) room.high = std::min(room.high, piece.x.high);
        if (piece.x.high < from.low) room.low = std::max(room.low, piece.x.low);
    }
    return room;
}

/// Begins a frame. False if no player is left.
bool Flights::move_sideways(Arc& arc) {
    const Strip& strip = strips_[arc.strip];
    const bool is_forced = arc.phase == Arc::Phase::dash || std::exchange(arc.is_pushed, false);
    if (!is_forced)
        arc.speeds = {physics_.steer(arc.speeds.low, -physics_.run), physics_.steer(arc.speeds.high, physics_.run)};
    arc.motion = is_forced ? Arc::Motion::forced : Arc::Motion::steered;
    arc.forced_speed = arc.speeds.low;
    arc.is_mid_frame = true;

    const Span was = arc.x;
    arc.x = {was.low + arc.speeds.low, was.high + arc.speeds.high};
    Span room = arc.phase == Arc::Phase::run ? arc.floor : strip.x;
    if (strip.zoned.meets(was.with(arc.x))) room = room.within(room_between_barriers(strip, was, arc.x));
    if (!arc.x.meets(room)) {
        if (arc.phase == Arc::Phase::run) return false;
        arc.x.low = arc.x.high = room.nearest(arc.x.low);
        if (arc.phase != Arc::Phase::dash) arc.speeds = {0, 0};
    } else if (arc.phase == Arc::Phase::dash) {
        arc.x = arc.x.within(room);
    } else if (arc.x.low < room.low || arc.x.high > room.high) {
        physics_.narrow(arc, room, strip.x);
    }
    if (arc.phase == Arc::Phase::dash || arc.phase == Arc::Phase::run) return true;
    arc.fall = physics_.pulled(arc.fall);
    arc.rest = static_cast<Unit>(arc.fall + (arc.fall < 0 ? -0.5 : 0.5));
    return true;
}

/// Goes as far as the next strip. False if no player does.
bool Flights::move_vertically(Arc& arc) {
    const Strip& strip = strips_[arc.strip];
    const Unit goal = arc.y + arc.rest, from = arc.y;
    arc.y = strip.y.nearest(goal);
    if (!strip.sights.empty()) look_round(arc, Span{from, from}.with({arc.y, arc.y}));
    if (arc.y == goal) {
        arc.rest = 0;
        return true;
    }
    const int way = goal > arc.y ? 1 : -1;
    if (way > 0) {
        for (const Strip::Floor& floor : parts_in(strip.floors, arc.x))
            land(floor, physics_.part(arc, floor.x, strip.x));
    }
    const std::span<const Strip::Portal> portals = parts_in(way > 0 ? strip.drops : strip.ups, arc.x);
    if (portals.empty()) return false;
    // The last part stays in `arc`, since most often it is the only one.
    for (const Strip::Portal& portal : portals.first(portals.size() - 1)) {
        Arc part = arc;
        if (go_through(portal, goal, part)) split_off_.push_back(part);
    }
    return go_through(portals.back(), goal, arc);
}

/// For an arc at the edge of its strip. False if the portal is a ceiling, from which the players fall.
bool Flights::go_through(const Strip::Portal& portal, Unit goal, Arc& arc) {
    physics_.narrow(arc, portal.x, strips_[arc.strip].x);
    if (portal.strip == no_id) {
        fall_from_ceiling(arc);
        return false;
    }
    arc.strip = portal.strip;
    arc.y += goal > arc.y ? 1 : -1;
    arc.rest = goal - arc.y;
    return true;
}

void Flights::look_round(const Arc& arc, Span heights) {
    for (const Block& sight : strips_[arc.strip].sights) {
        if (sight.rect.meets({arc.x, heights})) listener_.see(sight.trigger, arc);
    }
}

void Flights::land(const Strip::Floor& floor, Arc arc) {
    record(arc);
    listener_.land(floor.footing, arc);
    if (!is_thorough() || !physics_.keeps_speed_on(terrain_.footings[floor.footing], floor.whole)) return;
    arc = Physics::falling(arc);
    arc.is_mid_frame = false;
    arc.phase = Arc::Phase::run;
    arc.floor = floor.whole;
    arc.frames = static_cast<std::uint16_t>(std::min(physics_.run / physics_.acceleration + 2, 1000));
    queue(arc);
}

}  // namespace mazekit::map
