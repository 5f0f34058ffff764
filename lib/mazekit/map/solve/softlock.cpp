#include "mazekit/map/solve/softlock.hpp"

#include <numeric>
#include <queue>
#include <ranges>
#include <set>
#include <utility>

#include "mazekit/core/ranges.hpp"
#include "mazekit/map/solve/win.hpp"

namespace mazekit::map {
namespace {

/// Searches every order of moves for one that loses. One missed goal is enough to lose, and so the game is played
/// with one goal at a time, and those on links out: a level has a softlock exactly if one of those games has.
class LossSearch {
public:
    enum class Result : std::uint8_t { lost, safe, unfinished };

    /// A loss on entering one of the `spared` nodes does not count, and nor does anything after it.
    LossSearch(const Regions& whole, Node start, Id goal, const std::vector<Node>& spared, Budget& budget)
        : puzzle_(whole.puzzle),
          whole_(whole),
          start_(start),
          budget_(budget),
          regions_(puzzle_, Play(puzzle_, start), goal, budget),
          losses_(regions_, Aim::win_or_leave, budget) {
        for (const Node node : spared) spared_.insert(regions_.of(node));
    }

    /// Tries up to `most_states`. It heads for the trap if there is one, and otherwise finds the shortest way.
    Result search(const Trap* trap, std::size_t most_states) {
        StateSet states(budget_, sizeof(Id) + sizeof(Rank));
        std::vector<Id> parents;
        std::priority_queue<Rank, std::vector<Rank>, std::greater<>> open;
        std::vector<Word> words;
        const auto keep = [&](Id region, const Inventory& inventory, Id parent) {
            words.assign(1, region);
            inventory.save(words);
            const auto [id, is_new] = states.add(words);
            if (!is_new) return false;
            parents.push_back(parent);
            open.emplace(trap == nullptr ? Distance{} : distance(*trap, region, inventory), id);
            return true;
        };
        Inventory before = regions_.start, after = before;
        keep(0, before, no_id);
        while (!open.empty()) {
            if (states.size() > most_states) return Result::unfinished;
            const Id id = open.top().second, from = states[id].front();
            open.pop();
            before.load(states[id].subspan(1));
            for (const Id to : regions_[from].next) {
                budget_.spend(cost::copying_an_inventory + words.size() + puzzle_.kinds);
                after = before;
                if (!enter(regions_[to], after)) continue;
                if ((spared_.contains(to) && losses_.is_hopeless(to, after)) || !keep(to, after, id)) continue;
                const bool can_be_undone = regions_[to].leads_to(from) && before.are_open(regions_[to].doors) &&
                                           before.are_open(regions_[from].doors);
                if (can_be_undone || !losses_.is_hopeless(to, after)) continue;
                for (Id step = states.size() - 1; step != 0; step = parents[step])
                    path_.push_back(states[step].front());
                return Result::lost;
            }
        }
        return Result::safe;
    }

    /// After a search that lost.
    [[nodiscard]] std::vector<Move> moves() const {
        Play play(puzzle_, start_);
        Walker walker(puzzle_);
        for (const Id to : path_ | std::views::reverse) {
            const Id from = regions_.of(play.player());
            const auto is_last = [&](Node node) { return regions_.of(node) == to; };
            walker.walk(play, is_last, [&](Node node) { return regions_.of(node) == from; });
        }
        assert(regions_.of(play.player()) == path_.front());
        return play.moves();
    }

private:
    using Distance = std::array<int, 4>;
    using Rank = std::pair<Distance, Id>;

    /// False if it cannot be entered, or if that ends the game.
    bool enter(const Region& region, Inventory& inventory) const {
        if (region.leaves || !inventory.can_open(region.doors)) return false;
        inventory.open(region.doors);
        for (const Id key : region.keys) inventory.take_key(key);
        for (const Id goal : region.goals) inventory.take_goal(goal);
        return inventory.goals_left() > 0 || !(puzzle_.exits.empty() || region.is_exit);
    }

    /// The way into a trap is to leave its doors shut and the goal behind, to get in, to open all other doors, and to
    /// carry few keys, in that order.
    [[nodiscard]] Distance distance(const Trap& trap, Id region, const Inventory& inventory) const {
        budget_.spend(trap.locked.size() + puzzle_.kinds);
        const auto is_open = [&](Id id) { return inventory.are_open(whole_[id].doors); };
        const auto mistakes = std::ranges::count_if(trap.locked, is_open) - inventory.goals_left();
        int progress = 0, held = 0;
        for (Id kind = 0; kind < puzzle_.kinds; ++kind) {
            progress += inventory.spent(kind) + (is_spent_[kind] ? 0 : std::min(inventory.found(kind), 1));
            held += is_spent_[kind] ? inventory.held(kind) : 0;
        }
        return {static_cast<int>(mistakes), trap.holds[whole_.of(regions_[region].first)] ? 0 : 1, -progress, held};
    }

    [[nodiscard]] std::vector<bool> find_spent_kinds() const {
        std::vector<bool> is_spent(puzzle_.kinds);
        for (const Lock& door : puzzle_.doors) is_spent[door.kind] = is_spent[door.kind] || door.spends;
        return is_spent;
    }

    const Puzzle& puzzle_;
    const Regions& whole_;
    Node start_;
    Budget& budget_;
    Regions regions_;
    LossDetector losses_;
    std::vector<bool> is_spent_ = find_spent_kinds();
    std::set<Id> spared_;   ///< regions
    std::vector<Id> path_;  ///< regions, from the last back
};

/// The goals that the player could be left without, in a trap: those outside it, and then all if it has no exit.
std::vector<Id> goals_at_stake(const Regions& regions, const Trap& trap, std::vector<Id> goals) {
    const auto is_outside = [&](Id goal) { return goal == no_id || trap.goals_held[regions.goal_of[goal]] == 0; };
    const auto inside = std::stable_partition(goals.begin(), goals.end(), is_outside);
    if (regions.puzzle.exits.empty() || trap.exits_held > 0) goals.erase(inside, goals.end());
    return goals;
}

/// Moves after which the game is lost, if there are any.
std::optional<std::vector<Move>> find_losing_moves(const Puzzle& puzzle, const Play& play,
                                                   const std::vector<Node>& spared, Budget& budget) {
    using Result = LossSearch::Result;
    const Regions regions(puzzle, play, budget);
    constexpr std::size_t few_states = 2'000;
    std::vector<Id> suspects;  // the goals whose games are not yet known to be safe
    for (Id goal = 0; goal < regions.goal_of.size(); ++goal) {
        if (regions.goal_of[goal] != no_id) suspects.push_back(goal);
    }
    if (suspects.empty()) suspects.push_back(no_id);

    // A trap that is hard to rule out must not hide an easy one, so each gets a share, and the shares grow.
    std::size_t most_states = 10 * few_states;
    std::optional<std::vector<Move>> moves;
    bool is_unfinished = true;
    const auto try_trap = [&](const Trap& trap) {
        budget.spend(suspects.size());
        for (const Id goal : goals_at_stake(regions, trap, suspects)) {
            LossSearch search(regions, play.player(), goal, spared, budget);
            Result result = search.search(nullptr, few_states);
            if (result == Result::unfinished) result = search.search(&trap, most_states);
            if (result == Result::lost) moves = search.moves();
            if (result == Result::safe) std::erase(suspects, goal);
            if (result == Result::unfinished) {
                is_unfinished = true;
                most_states += most_states / 4;
            }
            if (result != Result::safe) break;
        }
        return moves.has_value() || suspects.empty();
    };
    while (!moves && std::exchange(is_unfinished, false)) each_trap(regions, play, budget, try_trap);
    return moves;
}

Play replay(const Puzzle& puzzle, Node start, std::span<const Move> moves) {
    Play play(puzzle, start);
    for (const Move& move : moves) play.make(move);
    return play;
}

/// Cuts losing moves short at the first after which the game is lost, and gives why it is.
Loss cut_at_no_return(const Puzzle& puzzle, Node start, std::vector<Move>& moves, Budget& budget) {
    const auto loss_after = [&](std::size_t count) {
        const Regions regions(puzzle, replay(puzzle, start, std::span(moves).first(count)), budget);
        return find_win(regions, Aim::win_or_leave, budget);
    };
    budget.renew();
    Loss loss = loss_after(moves.size()).value();
    for (std::size_t harmless = 0; harmless + 1 < moves.size();) {
        const std::size_t count = std::midpoint(harmless, moves.size());
        std::optional<Loss> earlier;
        try {
            earlier = loss_after(count);
        } catch (const OutOfBudget&) {
            break;  // the moves lose all the same
        }
        if (earlier) {
            loss = *earlier;
            moves.resize(count);
        } else {
            harmless = count;
        }
    }
    return loss;
}

Softlock describe_softlock(const Puzzle& puzzle, Node start, const std::vector<Move>& moves, const Loss& loss) {
    const Play before = replay(puzzle, start, std::span(moves).first(moves.size() - 1));
    const MoveGraph& graph = puzzle.graph;
    const Node entered = moves.back().to;
    Softlock softlock{.steps = graph.show(start, moves),
                      .from = graph.place(before.player()),
                      .enters = graph.place(entered),
                      .loss = loss};
    for (const Id door : puzzle.doors_at(entered)) {
        if (before.inventory().is_open(door)) continue;
        softlock.opened = puzzle.doors[door];
        softlock.opened.place = softlock.enters;
        softlock.is_only_key = std::ranges::count(puzzle.keys, softlock.opened.kind) == 1;
        if (softlock.opened.kind == loss.door.kind) break;
    }
    return softlock;
}

}  // namespace

std::optional<Softlock> find_softlock(const Puzzle& puzzle, Node start, Budget& budget,
                                      const std::function<bool(const Softlock&)>& is_meant) {
    constexpr std::size_t most_meant = 256;  // since each renews the budget
    const Play play(puzzle, start);
    if (play.is_won()) return std::nullopt;
    std::vector<Node> spared;
    while (std::optional<std::vector<Move>> moves = find_losing_moves(puzzle, play, spared, budget)) {
        const Node last = moves->back().to;
        const Loss loss = cut_at_no_return(puzzle, start, *moves, budget);
        Softlock softlock = describe_softlock(puzzle, start, *moves, loss);
        if (!is_meant(softlock)) return softlock;
        if (spared.size() == most_meant) throw OutOfBudget();
        // A game with one goal may be lost only later than the whole game is.
        spared.push_back(contains(spared, moves->back().to) ? last : moves->back().to);
    }
    return std::nullopt;
}

}  // namespace mazekit::map
