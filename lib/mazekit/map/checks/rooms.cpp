#include "mazekit/map/checks/steps.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/checks/cures.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

std::string way_in(const Reach& reach, std::size_t level) {
    Gates gates(reach);
    const Gate* gate = gates.before(level);
    return gate != nullptr ? Cures(reach, reach, level).for_gate(*gate).text : "open a way in";
}

}  // namespace

void check_rooms(const Reporter& reporter, const Reach* reach) {
    const World& world = reporter.world;
    const Rule rule = world.levels().front()->legend->rule(rules::unreachable_level);
    std::vector<std::size_t> missed;
    for (std::size_t index = 0; index < world.levels().size(); ++index) {
        const Level& level = *world.levels()[index];
        if (level.placements.empty() || !level.players.empty() || (reach != nullptr && reach->enters(index))) continue;
        if (!world.shared_levels.contains(index) && !reporter.findings.excuses(rule, level.spot()))
            missed.push_back(index);
    }
    if (missed.empty()) return;

    std::string others;
    if (missed.size() > 1) others = ", nor to " + world.levels()[missed[1]]->title();
    if (missed.size() > 2) others += " or " + counted(missed.size() - 2, "other");
    const std::string cure =
        reach == nullptr ? "join it to the rest, by a link or an edge" : way_in(*reach, missed.front());
    reporter.findings.add(rule, world.levels()[missed.front()]->spot(),
                          fmt::format("no start leads to this room{}; {}", others, cure));
}

}  // namespace mazekit::map
