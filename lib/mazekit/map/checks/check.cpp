#include "mazekit/map/checks/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/paths.hpp"
#include "mazekit/map/checks/doors.hpp"
#include "mazekit/map/checks/steps.hpp"
#include "mazekit/map/model/rules.hpp"
#include "mazekit/map/moves/patches.hpp"

namespace mazekit::map {
namespace {

void check_links(const Reporter& reporter) {
    for (const Link& link : reporter.world.links()) {
        if (link.is_sound()) continue;
        const Thing thing = reporter.world.levels()[link.level]->thing_of(*link.object);
        reporter.report(link.is_known ? rules::bad_link : rules::not_checked, link.level, thing, [&] {
            return "this " + thing.symbol->describe() + ' ' +
                   (link.is_known ? link.problem + link.misspelt.suggestion()
                                  : "leads to a level that has errors or is not among the legend's files");
        });
    }
}

/// Says why paths were not checked, if the legend has anything that they would be checked for.
void report_not_checked(const World& world, const std::string& cause, Findings& findings) {
    const Legend& legend = *world.levels().front()->legend;
    if (legend.with_role({Role::goal, Role::target, Role::exit, Role::enemy}) == nullptr) return;
    for (const LevelPtr& level : world.levels())
        findings.add(legend.rule(rules::not_checked), level->spot(), cause + ", so the paths here were not checked");
}

/// Runs the rules that come before paths, and says whether those can be followed.
bool check_basics(const Reporter& reporter) {
    const World& world = reporter.world;
    const std::size_t errors = reporter.findings.errors(), excused = reporter.findings.excused().size();
    const bool has_start = check_counts(reporter);
    const bool is_start_clear = check_buried(reporter);
    const bool meets_requirements = check_requirements(reporter);
    const bool has_sound_doors = check_doors(reporter);
    const bool is_silenced = reporter.findings.errors() == errors && reporter.findings.excused().size() > excused;
    check_links(reporter);
    if (!has_start || !is_start_clear || !meets_requirements || !has_sound_doors) {
        if (is_silenced && world.entry == World::Entry::player)
            report_not_checked(world, "an error that is excused is in the way", reporter.findings);
        return false;
    }
    if (world.unread_file.empty()) return true;
    report_not_checked(world, fmt::format("errors in {} may hide a part of this world", name_of(world.unread_file)),
                       reporter.findings);
    return false;
}

/// Gives `check` the play area. If that cannot be found, findings say why, and nothing is proven.
template <class Check>
Verdict with_reach(const Reporter& reporter, const Effort& effort, Check check) {
    const World& world = reporter.world;
    try {
        if (const std::unique_ptr<MoveGraph> graph = make_graph(world, effort)) return check(Reach(*graph));
    } catch (const OutOfBudget&) {
        const Level& first = *world.levels().front();
        reporter.findings.add(first.legend->rule(rules::not_proven), first.spot(),
                              "the search for the player's moves ran out of its budget; try a higher --effort");
        return {};
    }
    std::string cause = "too many doors lie in the way of slides on ice";
    if (world.has({Role::crate, Role::target})) cause = "crates can be pushed only on square tiles";
    if (world.levels().front()->legend->movement.kind != Movement::Kind::grid)
        cause = R"(a hexagonal or staggered map needs the movement "grid")";
    report_not_checked(world, cause, reporter.findings);
    return {};
}

/// Whether the finding that a verdict would give is excused. If so, that is put on record.
bool is_excused(const Reporter& reporter, const Verdict& verdict) {
    Findings trial = reporter.findings.blank();
    report_verdict({reporter.world, trial}, verdict);
    if (trial.excused().empty()) return false;
    reporter.findings.merge(trial);
    return true;
}

/// For a world whose bad links are all excused: one that lacks what is excused for perhaps lying behind them. In it
/// they lead nowhere, unless they may lead to new things and nothing else is missed. Nothing if no such link is in
/// reach.
std::optional<World> without_bad_links(const Reporter& reporter, const Question& question) {
    if (std::ranges::all_of(reporter.world.links(), &Link::is_sound)) return std::nullopt;
    std::optional<World> rest;
    Findings ignored;
    with_reach({reporter.world, ignored}, question.effort, [&](const Reach& reach) {
        if (find_broken_link(reach) == nullptr) return Verdict();
        rest = reporter.world;
        bool has_lost = false, has_new = false;
        for (const auto& [level, thing] : find_missed(reach)) {
            if (reporter.excuses(rules::not_checked, level, thing)) {
                rest->leave_out(level, thing);
            } else {
                (question.was_in_reach(reporter.world.levels()[level]->spot(thing)) ? has_lost : has_new) = true;
            }
        }
        if (has_lost || !has_new) rest->pass_bad_links();
        return Verdict();
    });
    return rest;
}

/// Gives `finish` the verdict, with the reach that it is of. What is excused for being out of reach is left out first.
template <class Finish>
Verdict judge(const Reporter& reporter, Question question, Finish finish) {
    std::optional<World> rest;
    bool has_exits = true;
    while (true) {
        const Reporter own{rest ? *rest : reporter.world, reporter.findings, reporter.marks};
        if (own.findings.has_excuses())
            question.is_meant = [&](const Verdict& found) { return is_excused(own, found); };
        Missed excused;
        Verdict verdict = with_reach(own, question.effort, [&](const Reach& reach) {
            std::variant<Verdict, Missed> outcome = check_winning(own, reach, question);
            if (Verdict* found = std::get_if<Verdict>(&outcome)) return finish(own, reach, std::move(*found));
            excused = std::get<Missed>(std::move(outcome));
            return Verdict();
        });
        // With no exit in reach, to collect the rest is no win.
        if (excused.empty()) return has_exits || verdict.result == Verdict::Result::unwinnable ? verdict : Verdict();
        if (!rest) rest = reporter.world;
        for (const auto& [level, thing] : excused) {
            rest->leave_out(level, thing);
            has_exits &= !thing.symbol->roles.has(Role::exit);
        }
    }
}

/// The rules that follow the verdict on winning.
Verdict check_rest(const Reporter& reporter, const Reach& reach, const Effort& effort, Verdict verdict) {
    check_paths(reporter, reach);
    // Where a goal is missed, its finding names the cause.
    if (verdict.result == Verdict::Result::solved) check_rooms(reporter, &reach);
    return check_sequence(reporter, reach.graph, effort, std::move(verdict));
}

/// Most worlds have no fault, and that is quick to see on their patches. Only their tiles can tell of one.
bool is_sound_by_patches(const World& world, const Effort& effort) {
    const std::unique_ptr<MoveGraph> graph = make_patch_graph(world);
    if (!graph) return false;
    Findings findings;
    const Reporter reporter{world, findings};
    const Reach reach(*graph);
    if (find_broken_link(reach) != nullptr || !find_missed(reach).empty()) return false;
    const Verdict won = std::get<Verdict>(check_winning(reporter, reach, {.effort = effort}));
    const Verdict verdict = check_rest(reporter, reach, effort, won);
    return findings.empty() && verdict.result == Verdict::Result::solved &&
           std::holds_alternative<std::monostate>(verdict.problem);
}

}  // namespace

Verdict check_world(const World& world, Findings& findings, std::vector<Mark>* marks, const Question& question) {
    const std::size_t errors = findings.errors();
    if (!check_basics({world, findings, marks}) || !has_paths_to_check(*world.levels().front())) return {};
    const bool needs_tiles = marks != nullptr || question.wants_steps || question.take_reach;
    if (!needs_tiles && world.levels().size() > 1 && is_sound_by_patches(world, question.effort))
        return {Verdict::Result::solved};
    std::optional<World> passed;
    if (question.was_in_reach && findings.errors() == errors) passed = without_bad_links({world, findings}, question);
    return judge({passed ? *passed : world, findings, marks}, question,
                 [&](const Reporter& own, const Reach& reach, Verdict verdict) {
                     if (question.take_reach) question.take_reach(reach);
                     verdict = check_rest(own, reach, question.effort, std::move(verdict));
                     if (marks != nullptr) own.shade(reach);
                     return verdict;
                 });
}

Verdict solve_world(const World& world, const Effort& effort, Findings& findings) {
    const Reporter reporter{world, findings};
    const Level& first = *world.levels().front();
    Verdict verdict;
    if (check_basics(reporter)) {
        if (world.entry != World::Entry::player)
            findings.add(first.legend->rule(rules::not_proven), first.spot(), "this level has no player to start from");
        verdict = judge(reporter, {.wants_steps = true, .wants_softlock = false, .effort = effort},
                        [](const Reporter&, const Reach&, Verdict found) { return found; });
    }
    if (verdict.result != Verdict::Result::solved && findings.empty() && !findings.excused().empty())
        findings.note(first.name + " is not won, for a reason that its legend accepts");
    return verdict;
}

}  // namespace mazekit::map
