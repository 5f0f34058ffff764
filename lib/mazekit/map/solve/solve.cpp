#include "mazekit/map/solve/solve.hpp"

#include <stdexcept>

#include "mazekit/map/solve/jam.hpp"
#include "mazekit/map/solve/pushes.hpp"
#include "mazekit/map/solve/route.hpp"
#include "mazekit/map/solve/softlock.hpp"

namespace mazekit::map {
namespace {

using Problem = decltype(Verdict::problem);

bool has_crates(const Puzzle& puzzle) { return !puzzle.crates.empty() || !puzzle.targets.empty(); }

Problem win_on_foot(const Puzzle& puzzle, Play& play, bool wants_moves, Budget& budget) {
    const std::optional<Loss> loss =
        find_route(Regions(puzzle, play, budget), Aim::win, budget, wants_moves ? &play : nullptr);
    return loss ? Problem(*loss) : Problem();
}

Problem win_with_crates(const Puzzle& puzzle, Play& play, bool wants_moves, Budget& budget) {
    if (puzzle.crates.size() < puzzle.targets.size()) return Jam{Jam::Cause::too_few_crates, puzzle.targets.back()};
    const Warehouse house(puzzle, play.player(), budget);
    if (!house.is_plain()) {
        // Crates only get in the way, so what is lost without them is lost with them, and for a plainer reason.
        if (Problem loss = win_on_foot(puzzle, play, false, budget); std::holds_alternative<Loss>(loss)) return loss;
    }
    Course course(house, Course::Way::forwards, budget);
    if (const std::optional<Jam> jam = find_jam(course, budget)) return *jam;
    return find_pushes(course, play.inventory(), budget, wants_moves ? &play : nullptr) ? Problem() : Problem(Jam{});
}

/// Fills in the verdict step by step, so that it is right wherever the budget runs out.
void decide(const Puzzle& puzzle, const Question& question, Budget& budget, Verdict& verdict) {
    const std::vector<Place>& starts = puzzle.world.starts;
    for (const Place start : starts) {
        budget.spend(puzzle.size() / 8);
        verdict.start = start;
        Play play(puzzle, start);
        const bool wants_moves = question.wants_moves && start == starts.front();
        if (!play.is_won())
            verdict.problem = (has_crates(puzzle) ? win_with_crates : win_on_foot)(puzzle, play, wants_moves, budget);
        if (!std::holds_alternative<std::monostate>(verdict.problem)) {
            verdict.result = Verdict::Result::unwinnable;
            return;
        }
        if (wants_moves && !play.is_won()) throw std::logic_error("the solver planned a way that does not win");
        if (wants_moves) verdict.moves = play.moves();
    }
    verdict.result = Verdict::Result::solved;
    if (!question.wants_softlock || has_crates(puzzle)) return;
    for (const Place start : starts) {
        verdict.start = start;
        if (std::optional<Softlock> softlock = find_softlock(puzzle, start, budget)) {
            verdict.problem = std::move(*softlock);
            return;
        }
    }
}

}  // namespace

bool needs_search(const World& world) {
    const auto has_objectives = [](const LevelPtr& level) { return level->grid.has(objectives); };
    if (std::ranges::none_of(world.levels(), has_objectives)) return false;
    const Level& first = *world.levels().front();
    if (!world.is_one_grid() || first.grid.has({Role::crate, Role::target})) return true;
    // There may be no way back to a start in a wall or on a door.
    const auto is_start = [&](Tile tile) { return std::ranges::binary_search(world.starts, tile); };
    const auto matters = [&](const Thing& door) {
        return door.symbol->spends || std::ranges::any_of(door.tiles(), is_start);
    };
    return std::ranges::any_of(world.starts, [&](Tile start) { return first.grid.has(start, solid); }) ||
           std::ranges::any_of(first.things([](const Symbol& symbol) { return symbol.needs.has_value(); }), matters);
}

Verdict solve(const World& world, const Question& question) {
    Verdict verdict{.start = world.starts.front()};
    try {
        Budget budget(question.effort, world.levels().front()->name);
        const Puzzle puzzle(world, budget);
        if (puzzle.oversized.symbol != nullptr) {
            verdict.problem = Doubt{puzzle.oversized};
        } else {
            decide(puzzle, question, budget, verdict);
        }
    } catch (const OutOfBudget&) {
        verdict.problem = Doubt{};
    }
    return verdict;
}

}  // namespace mazekit::map
