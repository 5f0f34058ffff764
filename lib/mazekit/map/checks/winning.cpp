#include "mazekit/map/checks/steps.hpp"

namespace mazekit::map {
namespace {

/// Our physics is never quite the game's, so a verdict must hold for speeds that are off by this much.
constexpr double speed_margin = 0.03;

/// What a player can do with one strength.
struct Trial {
    Trial(const Reach& of, const Question& question) : reach(of), shortfall{find_missed(reach)} {
        const World& world = reach.graph.world;
        if (world.entry != World::Entry::player) return;
        if (!shortfall.missed.empty() || find_broken_link(reach) != nullptr) {
            const bool is_sure = std::ranges::all_of(world.links(), &Link::is_sound);
            verdict.result = is_sure ? Verdict::Result::unwinnable : Verdict::Result::not_proven;
            return;
        }
        const bool needs_search =
            world.has(objectives) && (!reach.is_reversible() || world.has({Role::crate, Role::target}));
        verdict =
            needs_search || question.wants_steps ? solve(reach.graph, question) : Verdict{Verdict::Result::solved};
        is_searched = true;
        const Loss* loss = std::get_if<Loss>(&verdict.problem);
        if (loss == nullptr) return;
        const auto [level, tile] = world.find(loss->wanted.place);
        for (const Thing& thing : world.levels()[level]->things_at(tile)) {
            if (thing.symbol == loss->wanted.symbol) shortfall = {{{level, thing}}, loss->player};
        }
    }

    [[nodiscard]] bool fails() const { return !shortfall.missed.empty(); }
    /// With no finding.
    [[nodiscard]] bool is_won() const { return !fails() && std::holds_alternative<std::monostate>(verdict.problem); }

    const Reach& reach;
    Shortfall shortfall;
    Verdict verdict;
    bool is_searched = false;  ///< all that is needed was in reach
};

/// The same for a graph of its own.
struct OtherTrial {
    OtherTrial(std::unique_ptr<MoveGraph> of, const Effort& effort)
        : graph(std::move(of)), reach(*graph), trial(reach, {.wants_softlock = false, .effort = effort}) {}

    std::unique_ptr<MoveGraph> graph;
    Reach reach;
    Trial trial;
};

/// One cause gives one finding, so nothing is said of a search if something is out of reach.
std::variant<Verdict, Missed> report(const Reporter& reporter, const Trial& trial, const Reach& as_given) {
    if (!trial.is_searched && find_broken_link(trial.reach) == nullptr) {
        Missed excused = trial.shortfall.missed;
        std::erase_if(excused, [&](const auto& each) {
            return !reporter.excuses(unreachable_rule(*each.second.symbol), each.first, each.second);
        });
        if (!excused.empty()) return excused;
    }
    if (trial.is_searched) {
        report_verdict(reporter, trial.verdict);
    } else {
        check_goals(reporter, trial.reach, as_given);
    }
    return trial.verdict;
}

/// After a close call: nothing is proven, unless all that the player misses is optional.
Verdict search_without_options(const Reporter& reporter, const Trial& trial, const Question& question) {
    const auto is_optional = [](const auto& each) { return each.second.symbol->is_optional; };
    if (reporter.world.entry != World::Entry::player || !std::ranges::all_of(trial.shortfall.missed, is_optional))
        return {};
    Verdict verdict = solve(trial.reach.graph, question);
    if (verdict.result != Verdict::Result::solved) return {};
    report_verdict(reporter, verdict);
    return verdict;
}

}  // namespace

std::variant<Verdict, Missed> check_winning(const Reporter& reporter, const Reach& reach, const Question& question) {
    const Trial given(reach, question);
    const bool has_margin =
        reach.graph.has_speeds() && reporter.world.has(objectives) && find_broken_link(reach) == nullptr;
    if (!has_margin) return report(reporter, given, reach);

    const auto trial_at = [&](double strength, bool is_whole = true) {
        return OtherTrial(reach.graph.with_strength(strength, is_whole), question.effort);
    };
    if (!given.fails()) {
        // Most levels can be won with no finely timed move, and that is quick to see.
        if (trial_at(1 - speed_margin, false).trial.is_won()) return report(reporter, given, reach);
        const OtherTrial weaker = trial_at(1 - speed_margin);
        if (weaker.trial.fails())
            report_close_calls(reporter, reach, weaker.reach, weaker.trial.shortfall, "fails with 3% less speed");
        if (std::holds_alternative<Undecided>(weaker.trial.verdict.problem) && given.is_won())
            report_verdict(reporter, weaker.trial.verdict);
        return report(reporter, given, reach);
    }
    const OtherTrial stronger = trial_at(1 + speed_margin);
    if (stronger.trial.is_won()) {
        report_close_calls(reporter, stronger.reach, reach, given.shortfall, "needs up to 3% more speed");
        return search_without_options(reporter, given, question);
    }
    // A jump that cannot be cut short can also be too strong.
    if (!reporter.world.levels().front()->legend->movement.short_jumps) {
        const OtherTrial weaker = trial_at(1 - speed_margin);
        if (weaker.trial.is_won()) {
            report_close_calls(reporter, weaker.reach, reach, given.shortfall, "needs up to 3% less speed");
            return search_without_options(reporter, given, question);
        }
    }
    return report(reporter, stronger.trial, reach);
}

}  // namespace mazekit::map
