#include "mazekit/map/solve/regions.hpp"

#include <map>
#include <numeric>

#include "mazekit/core/ranges.hpp"
#include "mazekit/map/moves/components.hpp"

namespace mazekit::map {
namespace {

constexpr std::uint64_t bytes_per_region = 500;  ///< with what the searches keep for each

}  // namespace

/// A patch is alike nodes that two-way moves join. One flood finds it, which leaves few for the slower search for
/// cycles.
struct Regions::Patches {
    std::vector<Node> firsts;                      ///< by patch
    std::vector<Node> nodes;                       ///< of them all
    std::vector<std::pair<Node, Node>> crossings;  ///< the moves that may lead from one to another
};

Regions::Regions(const Puzzle& source, const Play& play, Budget& budget)
    : Regions(source, play, false, no_id, budget) {}

Regions::Regions(const Puzzle& source, const Play& play, Id goal, Budget& budget)
    : Regions(source, play, true, goal, budget) {}

Regions::Regions(const Puzzle& source, const Play& play, bool keeps_things_apart, Id goal, Budget& budget)
    : puzzle(source),
      start(play.inventory()),
      key_regions(puzzle.keys.size()),
      budget_(budget),
      memory_(budget),
      keeps_things_apart_(keeps_things_apart),
      only_goal_(goal),
      by_node_(puzzle.size(), no_id) {
    budget.spend(cost::of_clearing(puzzle.size()) + puzzle.goals.size());
    const Patches patches = find_patches(play.player());
    const std::vector<Id> by_patch = merge_patches(patches);
    for (const Node node : patches.nodes) {
        by_node_[node] = by_patch[by_node_[node]];
        add_things(by_node_[node], node);
    }
    connect(patches);
    for (Id id = 0; id < size(); ++id) {
        for (const Id next : regions_[id].next) regions_[next].previous.push_back(id);
        sort_and_drop_repeats(regions_[id].keys);
        for (const Id key : regions_[id].keys) ++key_regions[key];
        if (regions_[id].is_exit) exits.push_back(id);
    }
    number_goals(play.inventory());
    find_dominators();
}

/// A player who starts on a locked door cannot walk along it, so that node is a region by itself.
bool Regions::is_locked_in(Id patch, Node node) const { return patch == 0 && !start.are_open(puzzle.doors_at(node)); }

bool Regions::is_played_with(Id goal) const {
    return !keeps_things_apart_ || goal == only_goal_ || puzzle.is_on_link_out[goal];
}

bool Regions::are_alike(Node a, Node b) const {
    if (!std::ranges::equal(puzzle.doors_at(a), puzzle.doors_at(b))) return false;
    if (!keeps_things_apart_) return true;
    const auto has_goals_of = [&](Node node, Node other) {
        return std::ranges::all_of(puzzle.goals_at(other), [&](Id goal) {
            return !is_played_with(goal) || std::ranges::binary_search(puzzle.goals_at(node), goal);
        });
    };
    return puzzle.is_exit(a) == puzzle.is_exit(b) && std::ranges::equal(puzzle.keys_at(a), puzzle.keys_at(b)) &&
           has_goals_of(a, b) && has_goals_of(b, a);
}

/// Those that can be reached. For now, `by_node_` has each node's patch.
Regions::Patches Regions::find_patches(Node first) {
    Patches patches;
    add_patch(first, patches);
    for (std::size_t done = 0; done < patches.crossings.size(); ++done) {
        if (const Node to = patches.crossings[done].second; by_node_[to] == no_id) add_patch(to, patches);
    }
    return patches;
}

void Regions::add_patch(Node first, Patches& patches) {
    const auto id = static_cast<Id>(patches.firsts.size());
    const bool spreads = !is_locked_in(id, first);
    patches.firsts.push_back(first);
    patches.nodes.push_back(first);
    by_node_[first] = id;
    for (std::size_t done = patches.nodes.size() - 1; done < patches.nodes.size(); ++done) {
        const Node node = patches.nodes[done];
        budget_.spend(cost::adding_a_node_to_a_region);
        for (const Move& move : puzzle.moves(node)) {
            if (by_node_[move.to] == id) continue;
            if (spreads && move.is_two_way && by_node_[move.to] == no_id && are_alike(node, move.to)) {
                by_node_[move.to] = id;
                patches.nodes.push_back(move.to);
            } else {
                patches.crossings.emplace_back(node, move.to);
            }
        }
    }
}

/// Makes a region of each set of alike patches that all lead to one another, and gives each patch's.
std::vector<Id> Regions::merge_patches(const Patches& patches) {
    const auto count = static_cast<Id>(patches.firsts.size());
    budget_.spend(cost::crossing_between_patches * patches.crossings.size());
    Buckets<Id>::Entries alike;
    for (const auto& [from, to] : patches.crossings) {
        if (are_alike(from, to) && !is_locked_in(by_node_[from], from))
            alike.emplace_back(by_node_[from], by_node_[to]);
    }
    const Buckets<Id> next(count, alike);
    const std::vector<Id> components =
        strong_components(count, [&](Id patch, auto visit) { std::ranges::for_each(next[patch], visit); });

    std::vector<Id> by_component(count, no_id);
    for (Id patch = 0; patch < count; ++patch) {
        if (by_component[components[patch]] != no_id) continue;
        by_component[components[patch]] = size();
        memory_.add(bytes_per_region);
        budget_.spend(cost::making_a_region);
        const Node first = patches.firsts[patch];
        regions_.push_back({first, puzzle.doors_at(first), puzzle.leaves(first)});
    }
    return collect(components, [&](Id component) { return by_component[component]; });
}

void Regions::add_things(Id id, Node node) {
    Region& region = regions_[id];
    region.is_exit |= puzzle.is_exit(node);
    for (const Id key : puzzle.keys_at(node)) {
        if (!region.leaves && !start.has_key(key)) region.keys.push_back(key);
    }
    for (const Id goal : puzzle.goals_at(node)) {
        if (is_played_with(goal)) goal_regions_.emplace_back(goal, id);
    }
}

void Regions::connect(const Patches& patches) {
    for (const auto& [from, to] : patches.crossings) {
        if (of(from) != of(to)) regions_[of(from)].next.push_back(of(to));
    }
    for (Region& region : regions_) {
        sort_and_drop_repeats(region.next);
        assert(!region.leaves || region.next.empty());
    }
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
    finished_[0] = 0;  // any number marks a region as met
    while (!path.empty()) {
        const Id id = path.back().first;
        if (path.back().second == regions_[id].next.size()) {
            finished_[id] = static_cast<Id>(order.size());
            order.push_back(id);
            path.pop_back();
            continue;
        }
        const Id next = regions_[id].next[path.back().second++];
        if (finished_[next] != no_id) continue;
        finished_[next] = 0;
        path.emplace_back(next, 0);
    }
    assert(order.size() == size());  // every region can be reached from the first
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
    assert(!ids.empty());
    return std::accumulate(ids.begin(), ids.end(), ids.front(), [&](Id a, Id b) { return meet(a, b); });
}

bool Regions::has_keys_for(Id room, Id door) const {
    const Lock& lock = puzzle.doors[regions_[door].doors[0]];
    const auto fits = [&](Id key) { return puzzle.keys[key] == lock.kind && key_regions[key] == 1; };
    return std::ranges::count_if(regions_[room].keys, fits) >= lock.count;
}

bool Regions::refunds_keys(Id id) const {
    const Region& door = regions_[id];
    if (id == 0 || door.doors.size() != 1) return false;
    return std::ranges::any_of(door.next, [&](Id next) {
        const Region& room = regions_[next];
        return dominator(next) == id && room.doors.empty() && room.leads_to(id) && has_keys_for(next, id);
    });
}

}  // namespace mazekit::map
