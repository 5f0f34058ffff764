#include "mazekit/map/checks/check.hpp"

#include "mazekit/map/checks/counts.hpp"
#include "mazekit/map/checks/goals.hpp"
#include "mazekit/map/checks/paths.hpp"
#include "mazekit/map/checks/requirements.hpp"
#include "mazekit/map/rules.hpp"

namespace mazekit::map {
namespace {

void check_links(const Reporter& reporter) {
    for (const Link& link : reporter.world.links()) {
        if (link.problem.empty() && link.is_known) continue;
        const Thing thing = reporter.world.levels()[link.level]->thing_of(*link.object);
        reporter.report(link.is_known ? rules::bad_link : rules::not_checked, link.level, thing, [&] {
            return "this " + thing.symbol->describe() + ' ' +
                   (link.is_known ? link.problem
                                  : "leads to a level that has errors or is not among the legend's files");
        });
    }
}

/// Says whether every level has the square tiles that paths are made of.
bool check_grids(const World& world, Findings& findings) {
    const auto is_odd = [](const LevelPtr& level) { return !level->odd_grid.empty(); };
    const auto odd = std::ranges::find_if(world.levels(), is_odd);
    if (odd == world.levels().end()) return true;
    const Legend& legend = *(*odd)->legend;
    if (legend.with_role({Role::goal, Role::target, Role::exit, Role::enemy}) == nullptr) return false;
    for (const LevelPtr& level : world.levels()) {
        findings.add(legend.rule(rules::not_checked), level->spot(),
                     (is_odd(level) ? "this map is " + std::string(level->odd_grid)
                                    : (*odd)->name + " is " + std::string((*odd)->odd_grid)) +
                         ", so the paths here were not checked");
    }
    return false;
}

}  // namespace

void check_world(const World& world, Findings& findings, std::vector<Mark>* marks) {
    const Reporter reporter{world, findings, marks};
    const bool has_start = check_counts(world, findings);
    const bool meets_requirements = check_requirements(reporter);
    check_links(reporter);
    if (!has_start || !meets_requirements || !check_grids(world, findings)) return;

    if (!has_paths_to_check(*world.levels().front())) return;
    const Reach reach = find_reach(world);
    check_goals(reporter, reach);
    check_paths(reporter, reach);
}

}  // namespace mazekit::map
