#include "mazekit/map/checks/steps.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

bool enters(const Reach& reach, std::size_t level) {
    const World& world = reach.graph.world;
    for (Tile tile = 0; tile < world.levels()[level]->grid.size(); ++tile) {
        if (reach.has_place(world.place(level, tile))) return true;
    }
    return false;
}

}  // namespace

void check_rooms(const Reporter& reporter, const Reach* reach) {
    const World& world = reporter.world;
    const Rule rule = world.levels().front()->legend->rule(rules::unreachable_level);
    std::vector<const Level*> missed;
    for (std::size_t index = 0; index < world.levels().size(); ++index) {
        const Level& level = *world.levels()[index];
        if (level.placements.empty() || !level.players.empty() || (reach != nullptr && enters(*reach, index))) continue;
        if (!world.shared_levels.contains(index) && !reporter.findings.excuses(rule, level.spot()))
            missed.push_back(&level);
    }
    if (missed.empty()) return;

    std::string others;
    if (missed.size() > 1) others = ", nor to " + missed[1]->title();
    if (missed.size() > 2) others += " or " + counted(missed.size() - 2, "other");
    const std::string_view cure = reach == nullptr ? "join it to the rest, by a link or an edge" : "open a way in";
    reporter.findings.add(rule, missed.front()->spot(), fmt::format("no start leads to this room{}; {}", others, cure));
}

}  // namespace mazekit::map
