#include "mazekit/map/checks/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/paths.hpp"
#include "mazekit/map/checks/doors.hpp"
#include "mazekit/map/checks/steps.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

void check_links(const Reporter& reporter) {
    for (const Link& link : reporter.world.links()) {
        if (link.is_sound()) continue;
        const Thing thing = reporter.world.levels()[link.level]->thing_of(*link.object);
        reporter.report(link.is_known ? rules::bad_link : rules::not_checked, link.level, thing, [&] {
            return "this " + thing.symbol->describe() + ' ' +
                   (link.is_known ? link.problem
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
    const bool has_start = check_counts(world, reporter.findings);
    const bool meets_requirements = check_requirements(reporter);
    const bool has_sound_doors = check_doors(reporter);
    check_links(reporter);
    if (!has_start || !meets_requirements || !has_sound_doors) return false;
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

}  // namespace

Verdict check_world(const World& world, Findings& findings, std::vector<Mark>* marks, const Question& question) {
    const Reporter reporter{world, findings, marks};
    if (!check_basics(reporter) || !has_paths_to_check(*world.levels().front())) return {};
    return with_reach(reporter, question.effort, [&](const Reach& reach) {
        check_paths(reporter, reach);
        if (marks != nullptr) reporter.shade(reach);
        return check_sequence(reporter, reach.graph, question.effort, check_winning(reporter, reach, question));
    });
}

Verdict solve_world(const World& world, const Effort& effort, Findings& findings) {
    const Reporter reporter{world, findings};
    if (!check_basics(reporter)) return {};
    if (world.entry != World::Entry::player) {
        const Level& level = *world.levels().front();
        findings.add(level.legend->rule(rules::not_proven), level.spot(), "this level has no player to start from");
    }
    return with_reach(reporter, effort, [&](const Reach& reach) {
        return check_winning(reporter, reach, {.wants_steps = true, .wants_softlock = false, .effort = effort});
    });
}

}  // namespace mazekit::map
