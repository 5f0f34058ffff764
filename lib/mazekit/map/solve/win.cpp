#include "mazekit/map/solve/win.hpp"

#include <queue>
#include <tuple>

namespace mazekit::map {
namespace {

/// A best-first search over the choices that cannot be taken back: to spend a key, or to go where there is no way
/// back from. Between them the player takes all there is to take, since having more never hurts.
class WinSearch {
public:
    WinSearch(const Regions& regions, Aim aim, Budget& budget)
        : regions_(regions),
          puzzle_(regions.puzzle),
          aim_(aim),
          budget_(budget),
          losses_(regions, aim, budget),
          states_(budget, sizeof(Choice) + sizeof(Rank)),
          demand_(puzzle_.kinds),
          ahead_(regions.size()),
          at_hand_(regions.size()) {
        for (const Lock& door : puzzle_.doors) demand_[door.kind] += door.spends ? door.count : 0;
    }

    /// The regions that a winner chooses to enter, from region 0 on. Empty if nobody wins.
    std::vector<Id> search() {
        Position position{0, regions_.start}, next = position;
        if (settle(position)) return {0};
        keep(position, {no_id, 0});
        while (!open_.empty()) {
            const Id id = std::get<2>(open_.top());
            open_.pop();
            load(id, position);
            if (losses_.is_hopeless(position.region, position.inventory)) {
                closest_ = std::min(closest_, {position.inventory.goals_left(), id});
                continue;
            }
            find_regions_at_hand(position);
            for (const Id region : choices(position.inventory)) {
                next = position;
                enter(next, region);
                if (settle(next)) return trace({id, region});
                keep(next, {id, region});
            }
        }
        return {};
    }

    /// After a search that failed.
    Loss explain() {
        Position position{0, regions_.start};
        load(closest_.second, position);
        return losses_.explain(position.region, position.inventory);
    }

    void act_out(const std::vector<Id>& route, Play& play) {
        play_ = &play;
        walker_.emplace(puzzle_);
        Position position{0, regions_.start};
        settle(position);
        for (const Id region : std::span(route).subspan(1)) {
            enter(position, region);
            settle(position);
        }
        walker_->walk(play, [&](Node node) { return puzzle_.is_exit(node) && play.is_free(node); });
    }

private:
    struct Position {
        Id region;
        Inventory inventory;
    };

    struct Choice {
        Id from;  ///< a state
        Id region;
    };

    using Rank = std::tuple<Id, int, Id>;  ///< goals left, keys found (negated) and the state: the least is first

    /// Makes every move that cannot do harm. True if that wins.
    bool settle(Position& position) {
        for (bool has_changed = true; has_changed;) {
            find_regions_at_hand(position);
            has_changed = take_all(position.inventory);
            if (is_won(position.inventory)) return true;
            has_changed = has_changed || open_harmless_doors(position);
        }
        position.region = std::ranges::min(queue_);
        return false;
    }

    /// Those that the player can go to and come back from, into `queue_` and `at_hand_`.
    void find_regions_at_hand(const Position& position) {
        const auto is_open = [&](Id id) { return position.inventory.are_open(regions_[id].doors); };
        flood(position.region, &Region::next, ahead_, is_open);
        const bool can_return = is_open(position.region);
        flood(position.region, &Region::previous, at_hand_, [&](Id id) { return can_return && ahead_.has(id); });
    }

    template <class Allows>
    void flood(Id from, std::vector<Id> Region::* edges, Marks& marks, Allows allows) {
        marks.clear();
        marks.add(from);
        queue_.assign(1, from);
        for (std::size_t done = 0; done < queue_.size(); ++done) {
            const std::vector<Id>& others = regions_[queue_[done]].*edges;
            budget_.spend(cost::visiting_a_region + others.size());
            for (const Id other : others) {
                if (marks.has(other) || !allows(other)) continue;
                marks.add(other);
                queue_.push_back(other);
            }
        }
    }

    /// True if it found a new kind of key, which may open more.
    bool take_all(Inventory& inventory) {
        bool found_new_kind = false;
        for (const Id id : queue_) {
            budget_.spend(regions_[id].keys.size() + regions_[id].goals.size());
            for (const Id key : regions_[id].keys)
                found_new_kind |= inventory.take_key(key) && inventory.found(puzzle_.keys[key]) == 1;
            for (const Id goal : regions_[id].goals) inventory.take_goal(goal);
        }
        const auto gains = [&](Node node) {
            return play_->inventory().would_gain(node) && at_hand_.has(regions_.of(node)) && play_->is_free(node);
        };
        while (play_ != nullptr && walker_->walk(*play_, gains)) {
        }
        return found_new_kind;
    }

    [[nodiscard]] bool is_won(const Inventory& inventory) const {
        const auto any_is = [&](auto test) {
            return std::ranges::any_of(queue_, [&](Id id) { return test(regions_[id]); });
        };
        if (aim_ == Aim::win_or_leave && any_is([](const Region& region) { return region.is_way_out(); })) return true;
        return inventory.goals_left() == 0 &&
               (puzzle_.exits.empty() || any_is([](const Region& region) { return region.is_exit; }));
    }

    /// Those that the player can step back out of, and whose keys will not be missed. True if there were any.
    bool open_harmless_doors(Position& position) {
        const Inventory& inventory = position.inventory;
        const auto has_keys_for_all = [&](Id door) {
            const Id kind = puzzle_.doors[door].kind;
            return inventory.is_open(door) || inventory.found(kind) >= demand_[kind];
        };
        bool has_opened = false;
        for (const Id id : choices(inventory)) {
            const Region& region = regions_[id];
            if (inventory.are_open(region.doors) || !inventory.can_open(region.doors)) continue;
            if (std::ranges::none_of(region.next, [&](Id next) { return at_hand_.has(next); })) continue;
            if (!std::ranges::all_of(region.doors, has_keys_for_all) && !regions_.refunds_keys(id)) continue;
            enter(position, id);
            has_opened = true;
        }
        return has_opened;
    }

    /// The regions that can be entered from those at hand.
    std::vector<Id> choices(const Inventory& inventory) {
        std::vector<Id> found;
        ahead_.clear();
        for (const Id id : queue_) {
            budget_.spend(cost::visiting_a_region + regions_[id].next.size());
            for (const Id next : regions_[id].next) {
                if (!at_hand_.has(next) && ahead_.add(next) && inventory.can_open(regions_[next].doors))
                    found.push_back(next);
            }
        }
        return found;
    }

    void enter(Position& position, Id region) {
        position.region = region;
        position.inventory.open(regions_[region].doors);
        if (play_ == nullptr) return;
        [[maybe_unused]] const bool has_walked =
            walker_->walk(*play_, [&](Node node) { return regions_.of(node) == region; });
        assert(has_walked || play_->is_won());
    }

    void keep(const Position& position, Choice choice) {
        words_.assign(1, position.region);
        position.inventory.save(words_);
        const auto [id, is_new] = states_.add(words_);
        if (!is_new) return;
        int found = 0;
        for (Id kind = 0; kind < puzzle_.kinds; ++kind) found += position.inventory.found(kind);
        choices_.push_back(choice);
        open_.emplace(position.inventory.goals_left(), -found, id);
    }

    void load(Id id, Position& position) const {
        position.region = states_[id].front();
        position.inventory.load(states_[id].subspan(1));
    }

    [[nodiscard]] std::vector<Id> trace(Choice last) const {
        std::vector<Id> route{last.region};
        for (Id id = last.from; id != no_id; id = choices_[id].from) route.push_back(choices_[id].region);
        std::ranges::reverse(route);
        return route;
    }

    const Regions& regions_;
    const Puzzle& puzzle_;
    Aim aim_;
    Budget& budget_;
    LossDetector losses_;
    StateSet states_;
    std::vector<Choice> choices_;  ///< what led to each state
    std::priority_queue<Rank, std::vector<Rank>, std::greater<>> open_;
    std::pair<Id, Id> closest_{no_id, no_id};  ///< the fewest goals left in a hopeless state, and that state
    std::vector<std::int64_t> demand_;         ///< by kind: the keys that all of its doors spend
    Marks ahead_, at_hand_;
    std::vector<Id> queue_;
    std::vector<Word> words_;

    // While a route is acted out.
    Play* play_ = nullptr;
    std::optional<Walker> walker_;
};

}  // namespace

std::optional<Loss> find_win(const Regions& regions, Aim aim, Budget& budget, Play* play) {
    WinSearch search(regions, aim, budget);
    const std::vector<Id> route = search.search();
    if (route.empty()) return search.explain();
    if (play != nullptr) search.act_out(route, *play);
    return std::nullopt;
}

}  // namespace mazekit::map
