#include "mazekit/map/moves/shapes/site_maker.hpp"

#include "mazekit/core/ranges.hpp"

namespace mazekit::map {
namespace {

using SiteKind = Site::Kind;

constexpr std::uint64_t bytes_per_site = 400;
constexpr int few_detours = 3;

std::vector<Id> joined(const std::vector<Id>& some, const std::vector<Id>& more) {
    std::vector<Id> all;
    std::ranges::set_union(some, more, std::back_inserter(all));
    return all;
}

}  // namespace

SiteMaker::SiteMaker(Sites& sites, double strength, Budget& budget)
    : sites_(sites),
      terrain_(sites.terrain),
      scene_(terrain_.scene),
      strength_(strength),
      budget_(budget),
      memory_(budget) {}

template <class Make>
Node SiteMaker::once(const Key& key, Make make) {
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    memory_.add(bytes_per_site);
    Site site = make();
    site.passed = joined(site.passed, site.triggers);
    sites_.all.push_back(std::move(site));
    return known_[key] = static_cast<Node>(sites_.all.size() - 1);
}

Id SiteMaker::physics_of(const Movement& movement) {
    if (const auto known = index_of(movements_, movement)) return static_cast<Id>(*known);
    memory_.add(terrain_.footings.size() * sizeof(Node));
    movements_.push_back(movement);
    sites_.physics.emplace_back(movement.in_pixels(scene_.world.levels().front()->tile_size).scaled(strength_));
    footing_sites_.emplace_back(terrain_.footings.size(), no_node);
    const auto physics = static_cast<Id>(movements_.size() - 1);
    std::vector<bool>& taken = sites_.taken.emplace_back(scene_.triggers.size());
    for (Id trigger = 0; trigger < taken.size(); ++trigger) taken[trigger] = has_taken(physics, trigger);
    return physics;
}

Id SiteMaker::physics_after(Id physics, const std::vector<Id>& triggers) {
    for (const Id id : triggers) {
        if (const auto& gives = scene_.triggers[id].symbol->gives)
            physics = physics_of(movements_[physics].with(*gives));
    }
    return physics;
}

/// One that has no room for the player has no zone.
Node SiteMaker::arrival(Id physics, std::size_t level, Corner feet, std::int64_t number) {
    budget_.spend(cost::of_comparing(terrain_.space.strips.size()));
    Space::Found found = terrain_.put_at(level, feet);
    if (found.strip == no_id) found.at = scene_.standing_at(level, feet);
    Site site{SiteKind::arrival, physics};
    if (found.strip != no_id) {
        const Strip::Piece* piece = terrain_.space.strips[found.strip].piece_at(found.at.x);
        site.subject = piece == nullptr ? plain_zone : piece->zone;
        site.triggers = terrain_.space.zones[site.subject].triggers;
        site.physics = physics_after(physics, site.triggers);
    }
    // As at the end of a frame, so that it can jump or dash before it has fallen.
    const Arc arc{.strip = found.strip, .x = {found.at.x, found.at.x}, .y = found.at.y, .is_mid_frame = true};
    site.arcs = {Physics::falling(sites_.physics[site.physics].refreshed(arc))};
    return once({SiteKind::arrival, site.physics, 0, number}, [&] { return site; });
}

std::vector<Node> SiteMaker::starts(Id physics) {
    std::vector<Node> nodes;
    for (std::size_t start = 0; start < scene_.world.starts.size(); ++start) {
        const auto [level, feet] = scene_.world.feet_of_start(start);
        nodes.push_back(arrival(physics, level, feet, -1 - std::ssize(nodes)));
    }
    return nodes;
}

Node SiteMaker::death(Id physics) {
    return once({SiteKind::death, physics, 0, 0}, [&] { return Site{SiteKind::death, physics}; });
}

/// The site of a link that a player from `from` sets off by entering the zone, or `no_node`.
Node SiteMaker::link_in(Node from, Id zone) {
    const std::vector<Id>& triggers = terrain_.space.zones[zone].triggers;
    const auto is_set_off = [&](Id id) {
        return scene_.triggers[id].link != nullptr && !contains(sites_.all[from].passed, id);
    };
    const auto link = std::ranges::find_if(triggers, is_set_off);
    if (link == triggers.end()) return no_node;
    const Id physics = physics_after(sites_.all[from].physics, triggers);
    return once({SiteKind::link, physics, zone, *link}, [&] { return Site{SiteKind::link, physics, *link, triggers}; });
}

Node SiteMaker::footing(Node from, Id id) {
    const Footing& footing = terrain_.footings[id];
    if (footing.kind == Footing::Kind::deadly) return death(sites_.all[from].physics);
    const Node link = link_in(from, footing.zone);
    return link != no_node ? link : footing_as(sites_.all[from].physics, id);
}

Node SiteMaker::footing_as(Id physics, Id id) {
    const std::vector<Id>& triggers = terrain_.zone_of(terrain_.footings[id]).triggers;
    physics = physics_after(physics, triggers);
    if (footing_sites_[physics][id] == no_node) {
        memory_.add(bytes_per_site);
        footing_sites_[physics][id] = static_cast<Node>(sites_.all.size());
        sites_.all.push_back({SiteKind::footing, physics, id, triggers, triggers});
    }
    return footing_sites_[physics][id];
}

/// A wall that can be climbed is one site. Down any other the player can only slide, so each tile's height of it is
/// one.
Node SiteMaker::wall(Id physics, Id id, Arc arc) {
    const Span whole = terrain_.walls[id].y;
    Span heights = whole;
    if (!sites_.physics[physics].climbs(terrain_.walls[id])) {
        const Unit down = arc.y - whole.low;
        heights.low += (down + scene_.grain - 1) / scene_.grain * scene_.grain;
        heights.low = std::min(heights.low, whole.high);
        heights.high =
            std::min(whole.high, whole.low + ((heights.low - whole.low) / scene_.tile + 1) * scene_.tile - 1);
    }
    const std::int64_t detail = (std::int64_t{heights.low} * 256 + arc.air_jumps) * 2 + (arc.has_dash ? 1 : 0);
    return once({SiteKind::wall, physics, id, detail}, [&] {
        return Site{.kind = SiteKind::wall,
                    .physics = physics,
                    .subject = id,
                    .triggers = terrain_.space.zones[terrain_.walls[id].zone].triggers,
                    .arcs = {{.air_jumps = arc.air_jumps, .has_dash = arc.has_dash}},
                    .heights = heights};
    });
}

Node SiteMaker::passage(Node from, Id zone) {
    constexpr int most_through_goals = 200;
    const std::vector<Id>& triggers = terrain_.space.zones[zone].triggers;
    if (const Node link = link_in(from, zone); link != no_node) return link;
    const Id physics = physics_after(sites_.all[from].physics, triggers);
    return once({SiteKind::passage, physics, zone, from}, [&] {
        const auto is_goal = [&](Id id) { return scene_.triggers[id].is_only_goal(); };
        if (std::ranges::all_of(triggers, is_goal) && ++through_goals_ > most_through_goals) sites_.is_crowded = true;
        return Site{SiteKind::passage, physics, zone, triggers, sites_.all[from].passed};
    });
}

/// A goal gets another if it has few, or if this takes more things in one flight than any that it has. So a line of
/// coins down a shaft is taken whole.
Node SiteMaker::detour(Node from, Id zone, bool is_thorough) {
    const std::vector<Id>& triggers = terrain_.space.zones[zone].triggers;
    const Site& before = sites_.all[from];
    const Key key{SiteKind::passage, before.physics, zone, -1 - (2 * std::int64_t{from} + (is_thorough ? 1 : 0))};
    if (const auto known = known_.find(key); known != known_.end()) return known->second;

    bool is_worth_it = false;
    for (const Id id : triggers) {
        if (sites_.is_behind(id, before)) continue;
        sites_.passed_over.insert(scene_.triggers[id].symbol->id);
        Detours& own = detours_[{before.physics, id}];
        if (own.count >= few_detours && own.longest >= before.passed.size()) continue;
        own = {own.count + 1, std::max(own.longest, before.passed.size())};
        is_worth_it = true;
    }
    if (!is_worth_it) return no_node;
    return once(key, [&] { return Site{SiteKind::passage, before.physics, zone, triggers, before.passed, true}; });
}

/// Whether a player with that physics must have taken the thing already, and gains nothing by touching it again.
bool SiteMaker::has_taken(Id physics, Id trigger) const {
    const Symbol& symbol = *scene_.triggers[trigger].symbol;
    const auto includes_gift = [&](const Movement& movement) { return movement.with(*symbol.gives) == movement; };
    if (!symbol.gives || symbol.roles.has({Role::exit, Role::link}) || symbol.is_door() || symbol.after) return false;
    Movement without = movements_.front();
    for (Id other = 0; other < scene_.triggers.size(); ++other) {
        const std::optional<Movement>& gift = scene_.triggers[other].symbol->gives;
        if (gift && other != trigger) without = without.with(*gift);
    }
    return includes_gift(movements_[physics]) && !includes_gift(without);
}

bool SiteMaker::lacks_detours(Id physics, Id trigger) const {
    const auto own = detours_.find({physics, trigger});
    return own == detours_.end() || own->second.count < few_detours;
}

void SiteMaker::add_move(Node from, Node to, std::uint8_t action) {
    std::vector<Move>& moves = sites_.all[from].moves;
    if (to == from || contains(moves, to, &Move::to)) return;
    memory_.add(2 * sizeof(Move));
    moves.push_back({to, action});
}

void SiteMaker::add_plain_moves(Node node) {
    const Site site = sites_.all[node];  // a copy, since more are made meanwhile
    if (site.kind == SiteKind::footing) {
        const Footing& own = terrain_.footings[site.subject];
        for (const Id next : own.next) {
            // A spring only lifts the player, through whatever else lies over it.
            const Footing& other = terrain_.footings[next];
            const bool is_lift = other.kind == Footing::Kind::spring && other.bounds.x.meets(own.bounds.x) &&
                                 other.bounds.y.low < own.bounds.y.low;
            if (own.kind != Footing::Kind::spring || is_lift) add_move(node, footing(node, next), Site::walk);
        }
    } else if (site.kind == SiteKind::wall && site.heights.high < terrain_.walls[site.subject].y.high) {
        Arc lower = site.arcs.front();
        lower.y = site.heights.high + 1;
        add_move(node, wall(site.physics, site.subject, lower), Site::slide);
    } else if (site.kind == SiteKind::arrival && !scene_.has_gravity && site.subject != no_id) {
        const Arc& at = site.arcs.front();
        const Strip::Piece* piece = terrain_.space.strips[at.strip].piece_at(at.x.low);
        if (piece != nullptr) add_move(node, footing(node, piece->footing), Site::walk);
    } else if (site.kind == SiteKind::death) {
        const std::vector<Node> again = starts(site.physics);
        for (std::size_t start = 0; start < again.size(); ++start) sites_.revivals[{node, start}] = again[start];
    } else if (site.kind == SiteKind::link) {
        const Link& link = *scene_.triggers[site.subject].link;
        if (link.arrival == nowhere) return add_move(node, Sites::outside, Move::onward);
        const Node end = arrival(site.physics, scene_.world.find(link.arrival).first, link.feet, site.subject);
        add_move(node, end, Move::onward);
        // A door at the far end bars the link, so that nobody is left halfway through it.
        sites_.all[node].triggers = joined(site.triggers, sites_.all[end].triggers);
    }
}

}  // namespace mazekit::map
