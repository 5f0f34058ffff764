#include "mazekit/map/moves/shapes/gap.hpp"

#include <numeric>

#include "mazekit/core/ranges.hpp"
#include "mazekit/map/moves/shapes/pilot.hpp"

namespace mazekit::map {
namespace {

/// Flights end at links, and at doors that the player has not been through.
class DoorKeeper : public FlightListener {
public:
    DoorKeeper(const Sites& sites, const std::vector<Node>& reached)
        : sites_(sites), was_touched_(sites.terrain.scene.triggers.size()) {
        for (const Node node : reached) {
            for (const Id id : sites.all[node].triggers) was_touched_[id] = true;
        }
    }

    bool enter(Id zone, const Arc& arc) override {
        return std::ranges::any_of(sites_.terrain.space.zones[zone].triggers, [&](Id id) {
            const Trigger& trigger = sites_.terrain.scene.triggers[id];
            if (trigger.link != nullptr) return !contains(sites_.all[arc.origin].passed, id);
            return trigger.symbol->is_door() && !was_touched_[id];
        });
    }

private:
    const Sites& sites_;
    std::vector<bool> was_touched_;
};

/// The trail of all flights from sites that share a physics. Short jumps get nowhere that matters here.
std::vector<TrailPoint> trail_from(const Sites& sites, std::span<const Node> nodes, DoorKeeper& keeper, ArcTable& table,
                                   Flights::Care care, Budget& budget) {
    std::vector<TrailPoint> trail;
    table.clear();
    table.look_as(table.new_search(), {});
    Flights flights(sites.terrain, sites.physics[sites.all[nodes.front()].physics], table, care, keeper, budget,
                    &trail);
    for (const Node node : nodes) sites.leave(node, flights);
    flights.fly_all();
    return trail;
}

/// The sites of `everywhere` from which the trigger can be touched.
std::vector<Node> sites_before(const Sites& everywhere, Id trigger) {
    std::vector<bool> is_met(everywhere.all.size());
    std::vector<Node> found;
    const auto meet = [&](Node node) {
        if (!is_met[node]) found.push_back(node);
        is_met[node] = true;
    };
    Buckets<Node>::Entries backwards;
    for (Node node = 0; node < everywhere.all.size(); ++node) {
        if (contains(everywhere.all[node].triggers, trigger)) meet(node);
        for (const Move& move : everywhere.all[node].moves) {
            if (move.to != Sites::outside) backwards.emplace_back(move.to, node);
        }
    }
    for (const auto& [seen, node] : everywhere.sightings) {
        if (seen == trigger) meet(node);
    }
    const Buckets<Node> previous(everywhere.all.size(), backwards);
    for (std::size_t done = 0; done < found.size();) std::ranges::for_each(previous[found[done++]], meet);
    return found;
}

/// How much further across and up a player at `from` would have to get.
Position shortfall(const Rect& from, const Rect& to) {
    return {from.x.distance(to.x), std::max(0, from.y.low - to.y.high)};
}

class GapFinder {
public:
    GapFinder(const Sites& sites, const std::vector<Node>& reached, Budget& budget)
        : sites_(sites), terrain_(sites.terrain), reached_(reached), budget_(budget), keeper_(sites, reached) {}

    std::optional<Gap> find(const Sites& everywhere, Id trigger) {
        find_targets(everywhere, trigger);
        ArcTable table(terrain_, terrain_.scene.grain, budget_);
        // The nearest sites may all be behind walls, so it goes on until one is not, and then a little further.
        std::size_t since_first = 0;
        for (const Node origin : nearest_sites()) {
            if (best_ && ++since_first > sites_after_first) break;
            const Physics& physics = sites_.physics[sites_.all[origin].physics];
            const auto care =
                physics.has_air_moves() || physics.coyote_frames > 0 ? Flights::Care::thorough : Flights::Care::quick;
            try_trail(physics, trail_from(sites_, {&origin, 1}, keeper_, table, care, budget_), bounds_of(origin));
        }
        return best_;
    }

private:
    static constexpr std::size_t most_sites = 100, sites_after_first = 8, most_targets = 32;

    [[nodiscard]] Rect bounds_of(Node node) const {
        const Site& site = sites_.all[node];
        if (site.kind == Site::Kind::footing) return terrain_.footings[site.subject].bounds;
        if (site.kind == Site::Kind::wall)
            return {{terrain_.walls[site.subject].x, terrain_.walls[site.subject].x}, site.heights};
        return {site.arcs.front().x, {site.arcs.front().y, site.arcs.front().y}};
    }

    void find_targets(const Sites& everywhere, Id trigger) {
        std::vector<bool> is_taken(terrain_.footings.size());
        for (const Node node : reached_) {
            if (sites_.all[node].kind == Site::Kind::footing) is_taken[sites_.all[node].subject] = true;
        }
        std::vector<Id> triggers{trigger};
        for (const Node node : sites_before(everywhere, trigger)) {
            const Site& site = everywhere.all[node];
            if (site.kind == Site::Kind::link) triggers.push_back(site.subject);
            if (site.kind != Site::Kind::footing || is_taken[site.subject]) continue;
            is_taken[site.subject] = true;
            for (const Id patch : terrain_.footings[site.subject].patches) targets_.push_back(terrain_.patches[patch]);
        }
        for (const Block& block : terrain_.scene.blocks) {
            if (contains(triggers, block.trigger)) targets_.push_back(block.rect);
        }
    }

    /// A fall counts for a little, so that what lies far below is not taken for near.
    [[nodiscard]] static Unit distance(const Rect& from, const Rect& to) {
        return shortfall(from, to).x + shortfall(from, to).y + std::max(0, to.y.low - from.y.high) / 4;
    }

    /// Of those in reach, with the ablest physics that each was reached with.
    [[nodiscard]] std::vector<Node> nearest_sites() const {
        std::map<std::pair<Site::Kind, Id>, Node> latest;
        for (const Node node : reached_) {
            const Site& site = sites_.all[node];
            if (site.has_flights() && site.kind != Site::Kind::passage && site.subject != no_id)
                latest[{site.kind, site.kind == Site::Kind::footing ? site.subject : node}] = node;
        }
        std::vector<std::pair<Unit, Node>> ranked;
        for (const auto& [key, node] : latest) {
            budget_.spend(cost::of_clearing(targets_.size()));
            const Rect bounds = bounds_of(node);
            Unit least = 2 * farthest;
            for (const Rect& target : targets_) least = std::min(least, distance(bounds, target));
            ranked.emplace_back(least, node);
        }
        std::ranges::sort(ranked);
        ranked.resize(std::min(ranked.size(), most_sites));
        return collect(ranked, [](const auto& each) { return each.second; });
    }

    /// Whether nothing solid is in the way of going straight up and then across, or across and then up or down.
    [[nodiscard]] bool is_clear(Space::Found from, Position to) const {
        const Space& space = terrain_.space;
        if (space.strips[from.strip].x.has(to.x) && space.go_vertically({from.strip, {to.x, from.at.y}}, to.y) != no_id)
            return true;
        const Id level = space.go_vertically(from, to.y);
        return level != no_id && space.strips[level].x.has(to.x);
    }

    void try_trail(const Physics& physics, std::vector<TrailPoint> trail, const Rect& origin) {
        const auto last = targets_.begin() + std::min<std::ptrdiff_t>(std::ssize(targets_), most_targets);
        std::ranges::partial_sort(targets_, last, {}, [&](const Rect& target) {
            return std::tuple(distance(origin, target), target.x, target.y);
        });
        Id best = no_id;
        Position from, to, lack;
        for (Id id = 0; id < trail.size(); ++id) {
            const Rect here{trail[id].x, {trail[id].y, trail[id].y}};
            for (const Rect& target : std::span(targets_.begin(), last)) {
                const Position own = shortfall(here, target);
                if (own.x + own.y >= least_ || own == Position()) continue;
                // The way onto a ledge is past one of its ends.
                for (const Unit aim : {target.x.middle(), target.x.low - 1, target.x.high + 1}) {
                    const Position start = here.nearest({aim, 0}), end = target.nearest(start);
                    if (!is_clear({trail[id].strip, start}, end)) continue;
                    least_ = own.x + own.y;
                    std::tie(best, from, to, lack) = std::tuple(id, start, end, own);
                    break;
                }
            }
        }
        if (best == no_id) return;
        trail[best].x = trail[best].x.within(Span{from.x, from.x}.grown(terrain_.scene.grain));
        std::vector<Space::Found> path = pilot(terrain_.space, physics, trail, best, budget_);
        if (path.empty()) path = {{no_id, origin.nearest(from)}, {no_id, from}};
        keep(path, to, lack);
    }

    void keep(const std::vector<Space::Found>& path, Position to, Position lack) {
        const Scene& scene = terrain_.scene;
        Step jump{.from = scene.place(path.front().at), .name = "jump", .to = scene.place(to)};
        const std::size_t level = scene.world.find(jump.from).first;
        for (const Space::Found& point : path) jump.path.push_back(scene.feet(level, point.at));
        const Corner tile = scene.world.levels()[level]->tile_size;
        best_ = Gap{std::move(jump), {lack.x / units_a_pixel / tile.x, lack.y / units_a_pixel / tile.y}};
    }

    const Sites& sites_;
    const Terrain& terrain_;
    const std::vector<Node>& reached_;
    Budget& budget_;
    DoorKeeper keeper_;
    std::vector<Rect> targets_;
    Unit least_ = 2 * farthest;
    std::optional<Gap> best_;
};

/// By strip, whether no wall parts it from where the player has been.
std::vector<bool> open_strips(const Sites& sites, const std::vector<Node>& reached) {
    const std::vector<Strip>& strips = sites.terrain.space.strips;
    std::vector<bool> is_open(strips.size());
    std::vector<Id> queue;
    const auto meet = [&](Id strip) {
        if (strip == no_id || is_open[strip]) return;
        is_open[strip] = true;
        queue.push_back(strip);
    };
    for (const Node node : reached) {
        if (sites.all[node].kind == Site::Kind::arrival) meet(sites.all[node].arcs.front().strip);
    }
    for (std::size_t done = 0; done < queue.size();) {  // It grows meanwhile.
        const Strip& strip = strips[queue[done++]];
        for (const Strip::Portal& portal : strip.ups) meet(portal.strip);
        for (const Strip::Portal& portal : strip.downs) meet(portal.strip);
    }
    return is_open;
}

/// Marks the tiles that boxes at the positions overlap.
void cover(const Scene& scene, const Rect& positions, std::vector<bool>& covered) {
    const Rect box{{positions.x.low, positions.x.high + scene.width - 1},
                   {positions.y.low - scene.height, positions.y.high - 1}};
    for (std::size_t level = 0; level < scene.layout.rooms.size(); ++level) {
        const Rect& room = scene.layout.rooms[level];
        if (!room.meets(box)) continue;
        const Corner first = scene.layout.in_tiles(level, room.nearest({box.x.low, box.y.low}));
        const Corner last = scene.layout.in_tiles(level, room.nearest({box.x.high, box.y.high}));
        const Grid& grid = scene.world.levels()[level]->grid;
        const int left = static_cast<int>(first.x), right = std::min(static_cast<int>(last.x), grid.width() - 1);
        for (int y = static_cast<int>(first.y); y <= std::min(static_cast<int>(last.y), grid.height() - 1); ++y)
            std::fill_n(covered.begin() + scene.world.place(level, grid.tile({left, y})), right - left + 1, true);
    }
}

}  // namespace

std::optional<Gap> find_gap(const Sites& sites, const std::vector<Node>& reached, const Sites& everywhere, Id trigger,
                            Budget& budget) {
    if (std::optional<Gap> gap = GapFinder(sites, reached, budget).find(everywhere, trigger)) return gap;

    // More than one jump fails on the way, or the last is round a corner. This finds the last.
    std::vector<Node> others(everywhere.all.size()), before = sites_before(everywhere, trigger);
    std::iota(others.begin(), others.end(), 0);
    std::ranges::sort(before);
    const std::vector<bool> is_open = open_strips(sites, reached);
    std::erase_if(others, [&](Node node) {
        const Site& site = everywhere.all[node];
        if (site.kind != Site::Kind::footing || std::ranges::binary_search(before, node)) return true;
        return !is_open[sites.terrain.patches[sites.terrain.footings[site.subject].patches.front()].strip];
    });
    return GapFinder(everywhere, others, budget).find(everywhere, trigger);
}

std::vector<bool> find_cover(const Sites& sites, const std::vector<Node>& reached, Budget& budget) {
    const Terrain& terrain = sites.terrain;
    std::vector<bool> covered(terrain.scene.world.size());
    DoorKeeper keeper(sites, reached);
    ArcTable table(terrain, terrain.scene.grain, budget);
    for (const Node node : reached) {
        const Site& site = sites.all[node];
        if (site.kind == Site::Kind::footing) {
            for (const Id patch : terrain.footings[site.subject].patches)
                cover(terrain.scene, terrain.patches[patch], covered);
        }
        if (!terrain.scene.has_gravity || !site.has_flights()) continue;
        budget.renew();
        for (const TrailPoint& point : trail_from(sites, {&node, 1}, keeper, table, Flights::Care::quick, budget))
            cover(terrain.scene, {point.x, {point.y, point.y}}, covered);
    }
    return covered;
}

}  // namespace mazekit::map
