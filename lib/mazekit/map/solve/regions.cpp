#include "mazekit/map/solve/regions.hpp"

#include <map>
#include <numeric>

namespace mazekit::map {
namespace {

constexpr std::uint64_t bytes_per_region = 500;  ///< with what the searches keep for each

template <class Value>
void sort_and_drop_repeats(std::vector<Value>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace

Regions::Regions(const Puzzle& source, const Play& play, Budget& budget)
    : Regions(source, play, false, no_id, budget) {}

Regions::Regions(const Puzzle& source, const Play& play, Id goal, Budget& budget)
    : Regions(source, play, true, goal, budget) {}

Regions::Regions(const Puzzle& source, const Play& play, bool is_fine, Id goal, Budget& budget)
    : puzzle(source),
      start(play.inventory()),
      key_regions(puzzle.keys.size()),
      budget_(budget),
      memory_(budget),
      is_fine_(is_fine),
      only_goal_(goal),
      by_place_(puzzle.size(), no_id) {
    budget.spend(puzzle.size() / 8 + puzzle.goals.size());
    find_or_add({play.player(), play.player()});
    for (Id id = 0; id < size(); ++id) connect(id);
    for (Id id = 0; id < size(); ++id) {
        for (const Id next : regions_[id].next) regions_[next].previous.push_back(id);
        sort_and_drop_repeats(regions_[id].keys);
        for (const Id key : regions_[id].keys) ++key_regions[key];
        if (regions_[id].is_exit) exits.push_back(id);
    }
    number_goals(play.inventory());
    find_dominators();
}

bool Regions::is_played_with(Id goal) const { return !is_fine_ || goal == only_goal_ || puzzle.is_on_link_out[goal]; }

bool Regions::are_alike(Place a, Place b) const {
    const auto matters = [&](const Feature& feature) {
        if (feature.type == Feature::Type::goal) return is_fine_ && is_played_with(feature.id);
        return is_fine_ || feature.type == Feature::Type::door;
    };
    const std::span<const Feature> ones = puzzle.at(a), others = puzzle.at(b);
    for (auto one = ones.begin(), other = others.begin();; ++one, ++other) {
        one = std::find_if(one, ones.end(), matters);
        other = std::find_if(other, others.end(), matters);
        if (one == ones.end() || other == others.end()) return one == ones.end() && other == others.end();
        if (*one != *other) return false;
    }
}

Id Regions::find_or_add(Move move) {
    const bool is_link = move.enters != move.ends;
    Id& known = is_link ? by_link_.try_emplace(move.enters, no_id).first->second : by_place_[move.enters];
    if (known != no_id) return known;
    const Id id = known = size();
    memory_.add(bytes_per_region);
    budget_.spend(100);
    regions_.push_back({move, puzzle.doors_of(move)});
    if (is_link) {
        add_features(id, move.enters);
    } else {
        fill(id, move.enters);
    }
    first_places_.push_back(static_cast<Id>(places_.size()));
    return id;
}

void Regions::fill(Id id, Place first) {
    // A player who starts on a locked door cannot walk along it.
    const bool spreads = id != 0 || start.are_open(regions_[id].doors);
    places_.push_back(first);
    for (std::size_t done = places_.size() - 1; done < places_.size(); ++done) {
        const Place place = places_[done];
        budget_.spend(8);
        add_features(id, place);
        for (const Direction way : directions) {
            const Place next = puzzle.move(place, way).ends;
            if (!spreads || next == nowhere || by_place_[next] != no_id) continue;
            if (!puzzle.is_two_way(place, way) || !are_alike(place, next)) continue;
            by_place_[next] = id;
            places_.push_back(next);
        }
    }
}

void Regions::add_features(Id id, Place place) {
    const bool can_use_keys = !regions_[id].leaves();
    for (const auto [type, which] : puzzle.at(place)) {
        if (type == Feature::Type::key && can_use_keys && !start.has_key(which)) regions_[id].keys.push_back(which);
        if (type == Feature::Type::goal && is_played_with(which)) goal_regions_.emplace_back(which, id);
        if (type == Feature::Type::exit) regions_[id].is_exit = true;
    }
}

void Regions::connect(Id id) {
    std::vector<Id> next;
    if (const auto [enters, ends] = regions_[id].sample; enters != ends && ends != nowhere)
        next.push_back(find_or_add({ends, ends}));
    for (Id i = first_places_[id]; i < first_places_[id + 1]; ++i) {
        for (const Direction way : directions) {
            const Move move = puzzle.move(places_[i], way);
            if (move.enters == nowhere || (move.enters == move.ends && by_place_[move.ends] == id)) continue;
            next.push_back(find_or_add(move));
        }
    }
    sort_and_drop_repeats(next);
    regions_[id].next = std::move(next);
}

void Regions::number_goals(const Inventory& taken) {
    sort_and_drop_repeats(goal_regions_);
    goal_of.assign(puzzle.goals.size(), no_id);
    std::map<std::vector<Id>, Id> numbers;
    std::vector<Id> own;
    auto pair = goal_regions_.begin();
    for (Id goal = 0; goal < puzzle.goals.size(); ++goal) {
        for (own.clear(); pair != goal_regions_.end() && pair->first == goal; ++pair) own.push_back(pair->second);
        if (taken.has_goal(goal) || !is_played_with(goal)) continue;
        const auto [known, is_new] = numbers.try_emplace(own, static_cast<Id>(goals.size()));
        goal_of[goal] = known->second;
        if (!is_new) continue;
        for (const Id id : own) regions_[id].goals.push_back(known->second);
        goals.push_back({goal, own});
    }
    start.renumber_goals(goals.size());
}

/// Cooper, Harvey and Kennedy's method: a region's dominator is where the chains of those before it meet.
void Regions::find_dominators() {
    std::vector<Id> order;
    finished_.assign(size(), no_id);
    std::vector<std::pair<Id, std::size_t>> path{{0, 0}};
    for (finished_[0] = 0; !path.empty();) {
        const Id id = path.back().first;
        if (path.back().second == regions_[id].next.size()) {
            finished_[id] = static_cast<Id>(order.size());
            order.push_back(id);
            path.pop_back();
        } else if (const Id next = regions_[id].next[path.back().second++]; finished_[next] == no_id) {
            finished_[next] = 0;
            path.emplace_back(next, 0);
        }
    }
    dominators_.assign(size(), no_id);
    dominators_[0] = 0;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (auto id = order.rbegin() + 1; id != order.rend(); ++id) {
            Id nearest = no_id;
            for (const Id before : regions_[*id].previous) {
                if (dominators_[before] != no_id) nearest = nearest == no_id ? before : meet(nearest, before);
            }
            has_changed = has_changed || dominators_[*id] != nearest;
            dominators_[*id] = nearest;
        }
    }
}

Id Regions::meet(Id a, Id b) const {
    while (a != b) {
        budget_.spend(1);
        Id& deeper = finished_[a] < finished_[b] ? a : b;
        deeper = dominators_[deeper];
    }
    return a;
}

Id Regions::common_dominator(std::span<const Id> ids) const {
    return std::accumulate(ids.begin(), ids.end(), ids.front(), [&](Id a, Id b) { return meet(a, b); });
}

bool Regions::has_key_for(Id room, Id door) const {
    const Id kind = puzzle.doors[regions_[door].doors[0]].kind;
    return std::ranges::any_of(regions_[room].keys,
                               [&](Id key) { return puzzle.keys[key] == kind && key_regions[key] == 1; });
}

bool Regions::refunds_key(Id id) const {
    const Region& door = regions_[id];
    if (id == 0 || door.doors.size() != 1) return false;
    return std::ranges::any_of(door.next, [&](Id next) {
        const Region& room = regions_[next];
        return dominator(next) == id && room.doors.empty() && room.leads_to(id) && has_key_for(next, id);
    });
}

}  // namespace mazekit::map
