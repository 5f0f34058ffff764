#include "mazekit/map/solve/solve.hpp"

#include <stdexcept>

#include "mazekit/map/solve/crates/pushes.hpp"
#include "mazekit/map/solve/softlock.hpp"
#include "mazekit/map/solve/win.hpp"

namespace mazekit::map {
namespace {

using Problem = decltype(Verdict::problem);

Problem win_on_foot(const Puzzle& puzzle, Play& play, bool wants_steps, Budget& budget) {
    const std::optional<Loss> loss =
        find_win(Regions(puzzle, play, budget), Aim::win, budget, wants_steps ? &play : nullptr);
    return loss ? Problem(*loss) : Problem();
}

Problem win_with_crates(const Puzzle& puzzle, Play& play, bool wants_steps, Budget& budget) {
    if (puzzle.crates.size() < puzzle.targets.size()) return Jam{Jam::Cause::too_few_crates, puzzle.targets.back()};
    const Warehouse house(puzzle, play.player(), budget);
    if (!house.is_plain()) {
        // Crates only get in the way, so what is lost without them is lost with them, and for a plainer reason.
        if (Problem loss = win_on_foot(puzzle, play, false, budget); std::holds_alternative<Loss>(loss)) return loss;
    }
    PushTable table(house, PushTable::Order::forwards, budget);
    if (const std::optional<Jam> jam = find_jam(table, budget)) return *jam;
    if (!find_pushes(table, play.inventory(), budget, wants_steps ? &play : nullptr)) return Jam{};
    return {};
}

/// These fill in the verdict step by step, so that it is right wherever the budget runs out.
void decide_winning(const Puzzle& puzzle, const Question& question, Budget& budget, Verdict& verdict) {
    const MoveGraph& graph = puzzle.graph;
    const auto win = puzzle.has_crates() ? win_with_crates : win_on_foot;
    for (std::size_t start = 0; start < graph.starts.size(); ++start) {
        budget.spend(cost::of_clearing(puzzle.size()));
        verdict.start = graph.world.starts[start];
        Play play(puzzle, graph.starts[start]);
        const bool wants_steps = question.wants_steps && start == 0;
        if (!play.is_won()) verdict.problem = win(puzzle, play, wants_steps, budget);
        if (!std::holds_alternative<std::monostate>(verdict.problem)) {
            verdict.result = Verdict::Result::unwinnable;
            return;
        }
        if (!wants_steps) continue;
        if (!play.is_won()) throw std::logic_error("the solver planned a way that does not win");
        verdict.steps = graph.show(graph.starts[start], play.moves());
    }
    verdict.result = Verdict::Result::solved;
}

void decide_softlocks(Puzzle& puzzle, const Question& question, Budget& budget, Verdict& verdict) {
    if (puzzle.has_crates()) {
        const std::optional<Bits> fixed = find_fixed_crates(puzzle, budget);
        verdict.skipped_softlocks = !fixed;
        if (!fixed) return;
        puzzle.close(*fixed);
    }
    const auto is_meant = [&](const Softlock& softlock) {
        return question.is_meant &&
               question.is_meant({.result = verdict.result, .problem = softlock, .start = verdict.start});
    };
    for (std::size_t start = 0; start < puzzle.graph.starts.size(); ++start) {
        verdict.start = puzzle.graph.world.starts[start];
        puzzle.revive(start, budget);
        if (std::optional<Softlock> softlock = find_softlock(puzzle, puzzle.graph.starts[start], budget, is_meant)) {
            verdict.problem = std::move(*softlock);
            return;
        }
    }
}

Verdict decide(const MoveGraph& graph, const Question& question, Puzzle::Goals needed) {
    Verdict verdict{.start = graph.world.starts.front()};
    try {
        Budget budget(question.effort, graph.world.levels().front()->name);
        Puzzle puzzle(graph, budget, needed);
        if (puzzle.oversized.symbol != nullptr) {
            verdict.problem = Undecided{Undecided::Cause::oversized, puzzle.oversized};
            return verdict;
        }
        decide_winning(puzzle, question, budget, verdict);
        if (verdict.result == Verdict::Result::solved && question.wants_softlock)
            decide_softlocks(puzzle, question, budget, verdict);
    } catch (const OutOfBudget&) {
        verdict.problem = Undecided{};
    }
    return verdict;
}

/// A goal that is needed, and that the graph lacks some ways of taking. It has no symbol if there is none.
Named find_doubtful_goal(const MoveGraph& graph) {
    const auto is_doubtful = [&](const Symbol& symbol) {
        return symbol.roles.has(Role::goal) && !symbol.is_optional && graph.may_miss(symbol);
    };
    Named first;
    graph.world.each_thing(is_doubtful, [&](std::size_t level, const Thing& thing) {
        if (first.symbol == nullptr) first = {graph.world.place(level, thing.tile), thing.symbol};
    });
    return first;
}

}  // namespace

Verdict solve(const MoveGraph& graph, const Question& question) {
    assert(graph.world.entry == World::Entry::player);
    Verdict verdict = decide(graph, question, Puzzle::Goals::all);
    const bool is_lost = std::holds_alternative<Loss>(verdict.problem);
    if (!is_lost && !std::holds_alternative<Softlock>(verdict.problem)) return verdict;
    const Named doubtful = find_doubtful_goal(graph);
    if (doubtful.symbol == nullptr) return verdict;

    // The finding stands only if one like it is there without such goals.
    Verdict without =
        decide(graph, {.wants_softlock = !is_lost, .effort = question.effort, .is_meant = question.is_meant},
               Puzzle::Goals::never_missed);
    if (without.problem.index() == verdict.problem.index()) {
        verdict.problem = std::move(without.problem);
        verdict.start = without.start;
    } else {
        verdict.problem = Undecided{Undecided::Cause::missed_ways, doubtful};
        if (is_lost) verdict.result = Verdict::Result::not_proven;
    }
    return verdict;
}

}  // namespace mazekit::map
