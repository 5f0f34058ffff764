#include "mazekit/map/solve/loss_detector.hpp"

#include <set>

namespace mazekit::map {

LossDetector::LossDetector(const Regions& regions, Aim aim, Budget& budget)
    : regions_(regions),
      puzzle_(regions.puzzle),
      aim_(aim),
      budget_(budget),
      seen_(regions.size()),
      best_(regions.start) {
    if (!puzzle_.exits.empty()) note_doors_before(regions.exits, puzzle_.exits.front());
    for (const Regions::Goal& goal : regions.goals) note_doors_before(goal.regions, puzzle_.goals[goal.original]);
    std::set<Id> doors;
    std::erase_if(unavoidable_, [&](const Unavoidable& each) { return !doors.insert(each.door).second; });
}

void LossDetector::note_doors_before(std::span<const Id> regions, Named wanted) {
    if (regions.empty()) return;
    const auto first = static_cast<std::ptrdiff_t>(unavoidable_.size());
    for (Id id = regions_.common_dominator(regions); id != 0 && seen_.add(id); id = regions_.dominator(id)) {
        for (const Id door : regions_[id].doors) {
            if (puzzle_.doors[door].spends) unavoidable_.push_back({door, wanted});
        }
    }
    std::reverse(unavoidable_.begin() + first, unavoidable_.end());
}

void LossDetector::flood(Id from, const Inventory& inventory) {
    best_ = inventory;
    can_exit_ = puzzle_.exits.empty();
    can_leave_ = false;
    seen_.clear();
    seen_.add(from);
    queue_.assign(1, from);
    locked_.clear();
    const auto enter = [&](Id id) {
        if (!best_.can_open(regions_[id].doors)) return false;
        queue_.push_back(id);
        return true;
    };
    for (std::size_t done = 0; done < queue_.size();) {
        const Region& region = regions_[queue_[done++]];
        budget_.spend(cost::visiting_a_region + region.next.size() + region.keys.size() + region.goals.size());
        can_exit_ = can_exit_ || region.is_exit;
        can_leave_ = can_leave_ || region.is_way_out();
        for (const Id key : region.keys) best_.take_key(key);
        if (!region.leaves) {
            for (const Id goal : region.goals) best_.take_goal(goal);
        }
        for (const Id next : region.next) {
            if (seen_.add(next) && !enter(next)) locked_.push_back(next);
        }
        if (done < queue_.size()) continue;
        budget_.spend(locked_.size());
        std::erase_if(locked_, enter);
    }
    take_last_step();
}

/// Only one link out can be taken, so this takes the goals of the one that adds the most, if a game can end on it.
void LossDetector::take_last_step() {
    const auto gain = [&](Id id) -> std::ptrdiff_t {
        const Region& region = regions_[id];
        if (!region.leaves || !(region.is_exit || puzzle_.exits.empty())) return 0;
        return std::ranges::count_if(region.goals, [&](Id goal) { return !best_.has_goal(goal); });
    };
    const Id last = std::ranges::max(queue_, {}, gain);
    if (gain(last) == 0) return;
    for (const Id goal : regions_[last].goals) best_.take_goal(goal);
}

const LossDetector::Unavoidable* LossDetector::find_shortage() {
    budget_.spend(puzzle_.kinds + unavoidable_.size());
    keys_needed_.assign(puzzle_.kinds, 0);
    const Unavoidable* first = nullptr;
    for (const Unavoidable& each : unavoidable_) {
        if (best_.is_open(each.door)) continue;
        const Lock& lock = puzzle_.doors[each.door];
        keys_needed_[lock.kind] += lock.count;
        if (keys_needed_[lock.kind] > best_.held(lock.kind) && first == nullptr) first = &each;
    }
    return first;
}

bool LossDetector::is_hopeless(Id region, const Inventory& inventory) {
    flood(region, inventory);
    if (can_leave_ && aim_ == Aim::win_or_leave) return false;
    return best_.goals_left() > 0 || !can_exit_ || find_shortage() != nullptr;
}

Loss LossDetector::explain(Id region, const Inventory& inventory) {
    flood(region, inventory);
    Loss loss = find_loss(region);
    loss.player = puzzle_.graph.place(regions_[region].first);
    if (loss.door.symbol != nullptr) loss.key = puzzle_.graph.locks.kinds[loss.door.kind];
    return loss;
}

Loss LossDetector::find_loss(Id region) {
    for (Id id = 0; id < regions_.goals.size(); ++id) {
        const Regions::Goal& goal = regions_.goals[id];
        if (!best_.has_goal(id)) return {puzzle_.goals[goal.original], door_before(region, goal.regions)};
    }
    if (!can_exit_) return {puzzle_.exits.front(), door_before(region, regions_.exits)};
    const Unavoidable* shortage = find_shortage();
    assert(shortage != nullptr);  // nothing else makes a position hopeless
    const Unavoidable& unpaid = *shortage;
    const Lock& door = puzzle_.doors[unpaid.door];
    return {unpaid.wanted, door, keys_needed_[door.kind] + best_.spent(door.kind), best_.found(door.kind)};
}

/// After a flood: the first door that it could not open, on a shortest way to one of the regions.
Lock LossDetector::door_before(Id from, std::span<const Id> wanted) {
    std::vector<std::pair<Id, Lock>> queue{{from, {}}};
    seen_.clear();
    seen_.add(from);
    for (std::size_t done = 0; done < queue.size(); ++done) {
        const auto [id, barred_by] = queue[done];
        if (std::ranges::binary_search(wanted, id)) return barred_by;
        for (const Id next : regions_[id].next) {
            if (!seen_.add(next)) continue;
            const Region& region = regions_[next];
            queue.emplace_back(next, barred_by);
            const Lock* unpaid = best_.find_unpaid(region.doors);
            if (barred_by.symbol != nullptr || unpaid == nullptr) continue;
            queue.back().second = *unpaid;
            queue.back().second.place = puzzle_.graph.place(region.first);
        }
    }
    return {};
}

}  // namespace mazekit::map
