#include "mazekit/map/solve/softlock.hpp"

#include <algorithm>

#include "mazekit/map/solve/carried_keys.hpp"

namespace mazekit::map {
namespace {

/// Grows traps from the region by which they are first entered. A trap holds all that its regions lead to, except
/// that each door may be in it or stay shut, and both are tried. A door stays shut only if the trap's own doors
/// can use up all of the trap's keys.
///
/// An example: in `.A@kBE`, the doors A and B each spend the key k. The regions are the closet, A, the hall with the
/// key, B and the exit. Growing from the hall, there are two doors to decide on:
///
///     A       B
///     inside  inside  holds the exit, so it is no trap
///     shut    inside  the same
///     inside  shut    1 key less 1 door leaves none for B, and the exit is outside: a trap
///     shut    shut    the key is spare, so a door would not stay shut: no trap
///
/// Why none is missed. Take a game that is lost, and play on until no move can take a key or open a door, and the
/// player is in a set of regions that all lead to one another, and nowhere else but through doors that they lack keys
/// for. Moves never make a lost game winnable, so that set holds no win, and no way out.
///
/// - If the start is in the set, the player could walk back to all that was ever visited. So each key found is in
///   it, and each key spent went on a door in it. from_start() counts just those.
/// - If not, the player first entered it by a step with no step straight back, and past() is tried on every such
///   step. The player took all the keys that lie only in the set, and brought at least those that CarriedKeys
///   finds. Since then, keys were spent only on doors in it. So the count of spare keys is never too high.
///
/// Either way, the set is what grow() makes if it takes in the doors that the player opened and shuts the rest, and it
/// tries every such choice. It gives up on one only if that holds a win or a way out, leads back to a region that was
/// visited before it, or has keys to spare for a shut door however it grows. None of those is true of the set.
class TrapFinder {
public:
    TrapFinder(const Regions& regions, const Play& play, Budget& budget, const std::function<bool(const Trap&)>& visit)
        : regions_(regions),
          puzzle_(regions.puzzle),
          budget_(budget),
          visit_(visit),
          carried_(regions, play, budget),
          trap_{std::vector<bool>(regions.size()), std::vector<Id>(regions.goals.size())},
          status_(regions.size()),
          behind_(regions.size()),
          visited_before_(regions.size()),
          kinds_found_before_(puzzle_.kinds),
          door_uses_(puzzle_.doors.size()),
          key_uses_(puzzle_.keys.size()),
          kinds_(puzzle_.kinds) {
        for (Id id = 0; id < regions.size(); ++id) refunds_.push_back(leads_to_refund(id));
        std::ranges::copy_if(regions.exits, std::back_inserter(last_steps_),
                             [&](Id id) { return regions[id].leaves && !regions[id].goals.empty(); });
    }

    /// The traps that hold the start. True if `visit` ended the search.
    bool from_start() {
        holds_start_ = true;
        for (Id kind = 0; kind < puzzle_.kinds; ++kind)
            kinds_[kind] = {.found = regions_.start.found(kind), .spare = regions_.start.found(kind)};
        count_doors();
        const bool has_ended = grow(0);
        holds_start_ = false;
        kinds_.assign(puzzle_.kinds, {});
        count_doors();
        return has_ended;
    }

    /// The traps that are first entered by a step from one region to the other. Call from_start() first.
    bool past(Id from, Id to) {
        visited_before_.clear();
        kinds_found_before_.clear();
        for (Id id = from; visited_before_.add(id); id = regions_.dominator(id)) {
            budget_.spend(cost::visiting_a_region);
            if (is_locked_start(id)) continue;
            for (const Id door : regions_[id].doors) {
                if (puzzle_.doors[door].count > 0) kinds_found_before_.add(puzzle_.doors[door].kind);
            }
        }
        if (was_visited(to)) return false;
        const std::vector<Id> carried = carried_.at_step(from, to);
        for (const Id key : carried) ++kinds_[puzzle_.keys[key]].spare;
        const bool has_ended = grow(to);
        for (const Id key : carried) --kinds_[puzzle_.keys[key]].spare;
        return has_ended;
    }

    [[nodiscard]] bool is_locked_start(Id id) const { return id == 0 && !regions_.start.are_open(regions_[0].doors); }

private:
    enum class Status : std::uint8_t { unmet, waiting, inside, shut };

    struct Kind {
        int found = 0;
        std::int64_t spare = 0;       ///< keys in the trap or carried into it, less those that its doors take
        std::int64_t could_cost = 0;  ///< the most that doors which are not yet decided can take from that
    };

    /// A door that was first taken into the trap, and is then left shut.
    struct Decision {
        Id region;
        std::size_t members, waiting;  ///< how many there were before
    };

    /// Whether it is a door that leads, through no other, to as many keys as it takes, which can be had no other way.
    bool leads_to_refund(Id door) {
        if (door == 0 || regions_[door].doors.size() != 1) return false;
        behind_.clear();
        behind_.add(door);
        std::vector<Id> queue{door};
        for (std::size_t done = 0; done < queue.size(); ++done) {
            for (const Id next : regions_[queue[done]].next) {
                const bool is_behind =
                    next != 0 && regions_[next].doors.empty() && behind_.has(regions_.dominator(next));
                if (!is_behind || !behind_.add(next)) continue;
                if (regions_.has_keys_for(next, door)) return true;
                queue.push_back(next);
            }
        }
        return false;
    }

    bool grow(Id first) {
        std::vector<Decision> decisions;
        bool is_possible = include(first), has_ended = false;
        while (!has_ended) {
            is_possible = is_possible && !holds_a_win() &&
                          std::ranges::all_of(trap_.locked, [&](Id id) { return may_stay_shut(id, false); });
            if (const Id door = is_possible ? next_door() : no_id; door != no_id) {
                decisions.push_back({door, members_.size(), waiting_.size()});
                is_possible = include(door);
                continue;
            }
            has_ended = is_possible && offer();
            if (!shut_latest(decisions)) break;
            is_possible = true;
        }
        while (shut_latest(decisions)) {
        }
        undo(0, 0);
        assert(trap_.locked.empty() && trap_.exits_held == 0 && goals_held_ == 0);
        status_[first] = Status::unmet;
        return has_ended;
    }

    /// Goes back to the latest door that has not been tried shut, and shuts it. False if there is none.
    bool shut_latest(std::vector<Decision>& decisions) {
        while (!decisions.empty()) {
            const Decision latest = decisions.back();
            undo(latest.members, latest.waiting);
            if (status_[latest.region] != Status::shut) {
                status_[latest.region] = Status::shut;
                count_cost(latest.region, -1);
                trap_.locked.push_back(latest.region);
                return true;
            }
            status_[latest.region] = Status::waiting;
            count_cost(latest.region, 1);
            trap_.locked.pop_back();
            decisions.pop_back();
        }
        return false;
    }

    /// Adds a region and all that it leads to with no door. False if that gives a way out.
    bool include(Id first) {
        std::size_t done = members_.size();
        for (add(first); done < members_.size(); ++done) {
            const Region& region = regions_[members_[done]];
            budget_.spend(cost::adding_a_region_to_a_trap + region.next.size() + region.keys.size() +
                          region.goals.size());
            if (region.is_way_out()) return false;
            for (const Id next : region.next) {
                if (status_[next] != Status::unmet) continue;
                if (was_visited(next)) return false;
                if (regions_[next].doors.empty()) {
                    add(next);
                } else {
                    status_[next] = Status::waiting;
                    waiting_.push_back(next);
                }
            }
        }
        return true;
    }

    void add(Id id) {
        status_[id] = Status::inside;
        members_.push_back(id);
        count(id, 1);
    }

    void undo(std::size_t members, std::size_t waiting) {
        for (; members_.size() > members; members_.pop_back()) {
            const Id id = members_.back();
            status_[id] = regions_[id].doors.empty() ? Status::unmet : Status::waiting;
            count(id, -1);
        }
        for (; waiting_.size() > waiting; waiting_.pop_back()) status_[waiting_.back()] = Status::unmet;
    }

    /// Counts what a region holds into the trap, or with -1 out of it.
    void count(Id id, int change) {
        const Region& region = regions_[id];
        // Changes how many of the trap's regions have something, and tells if that goes to `enough` or back from it.
        const auto crosses = [&](Id& uses, Id enough) {
            const Id before = uses;
            uses = change > 0 ? before + 1 : before - 1;
            return std::max(before, uses) == enough;
        };
        trap_.holds[id] = change > 0;
        trap_.exits_held += region.is_exit ? change : 0;
        count_cost(id, -change);
        if (!region.leaves) {
            for (const Id goal : region.goals) goals_held_ += crosses(trap_.goals_held[goal], 1) ? change : 0;
        }
        for (const Id door : region.doors) {
            const Lock& lock = puzzle_.doors[door];
            if (lock.spends && crosses(door_uses_[door], 1)) kinds_[lock.kind].spare -= change * lock.count;
        }
        for (const Id key : region.keys) {
            Kind& kind = kinds_[puzzle_.keys[key]];
            kind.found += change;
            // One that can also be taken from outside may have been spent there.
            if (crosses(key_uses_[key], holds_start_ ? 1 : regions_.key_regions[key])) kind.spare += change;
        }
    }

    void count_doors() {
        for (Id id = 0; id < regions_.size(); ++id) count_cost(id, 1);
    }

    void count_cost(Id id, int change) {
        if (holds_start_ && refunds_[id]) return;
        for (const Id door : regions_[id].doors) {
            const Lock& lock = puzzle_.doors[door];
            if (lock.spends) kinds_[lock.kind].could_cost += change * lock.count;
        }
    }

    /// A door to decide on, or `no_id`. From the start, all the keys that were ever found are the trap's.
    Id next_door() {
        budget_.spend(cost::visiting_a_region + cost::of_comparing(waiting_.size()) + trap_.locked.size());
        const auto has_been_found = [&](Id door) {
            const Lock& lock = puzzle_.doors[door];
            return kinds_[lock.kind].found >= lock.count;
        };
        const auto door = std::find_if(waiting_.rbegin(), waiting_.rend(), [&](Id id) {
            return status_[id] == Status::waiting &&
                   (!holds_start_ || std::ranges::all_of(regions_[id].doors, has_been_found));
        });
        return door == waiting_.rend() ? no_id : *door;
    }

    /// Whether keys may be lacking for it: in the trap as it is, or else in any that it could grow into.
    [[nodiscard]] bool may_stay_shut(Id id, bool as_it_is) const {
        const std::span<const Id> doors = regions_[id].doors;
        return std::ranges::any_of(doors, [&](Id door) {
            const Lock& lock = puzzle_.doors[door];
            const Kind& kind = kinds_[lock.kind];
            if (!lock.spends) return kind.found < lock.count && !kinds_found_before_.has(lock.kind);
            const std::int64_t price = puzzle_.price(doors, lock.kind, [](Id) { return true; });
            return kind.spare - (as_it_is ? 0 : kind.could_cost) < price;
        });
    }

    /// Then it is no trap, and nor is any that it could grow into.
    [[nodiscard]] bool holds_a_win() const {
        const auto missing = static_cast<std::ptrdiff_t>(regions_.goals.size() - goals_held_);
        if (missing == 0) return puzzle_.exits.empty() || trap_.exits_held > 0;
        const auto is_missing = [&](Id goal) { return trap_.goals_held[goal] == 0; };
        return std::ranges::any_of(last_steps_, [&](Id id) {
            return trap_.holds[id] && std::ranges::count_if(regions_[id].goals, is_missing) == missing;
        });
    }

    /// With every door decided, tells `visit` if this is a trap.
    bool offer() {
        if (!std::ranges::all_of(trap_.locked, [&](Id id) { return may_stay_shut(id, true); })) return false;
        return visit_(trap_);
    }

    /// Whether the player has been there before entering the trap, and could go there again.
    [[nodiscard]] bool was_visited(Id id) const { return visited_before_.has(id) && !is_locked_start(id); }

    const Regions& regions_;
    const Puzzle& puzzle_;
    Budget& budget_;
    const std::function<bool(const Trap&)>& visit_;
    CarriedKeys carried_;
    std::vector<bool> refunds_;   ///< by region
    std::vector<Id> last_steps_;  ///< exits that are links out, and have goals
    bool holds_start_ = false;
    Trap trap_;
    std::vector<Status> status_;
    std::vector<Id> members_, waiting_;  ///< in the order in which they were met
    Marks behind_, visited_before_, kinds_found_before_;
    std::vector<Id> door_uses_, key_uses_;
    std::vector<Kind> kinds_;
    Id goals_held_ = 0;
};

}  // namespace

void each_trap(const Regions& regions, const Play& play, Budget& budget,
               const std::function<bool(const Trap&)>& visit) {
    TrapFinder finder(regions, play, budget, visit);
    if (finder.from_start()) return;
    for (Id from = 0; from < regions.size(); ++from) {
        for (const Id to : regions[from].next) {
            const bool is_two_way = regions[to].leads_to(from) && !finder.is_locked_start(from);
            if (!is_two_way && !regions[to].leaves && finder.past(from, to)) return;
        }
    }
}

}  // namespace mazekit::map
