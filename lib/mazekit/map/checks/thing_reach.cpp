#include "mazekit/map/checks/thing_reach.hpp"

namespace mazekit::map {
namespace {

bool has_one_place(const Thing& thing) { return thing.object == nullptr && !thing.symbol->beside; }

}  // namespace

ThingReach::ThingReach(const World& world, const Reach& reach) : world_(world), reach_(reach) {
    if (!reach.has_several_starts()) return;
    const auto is_objective = [](const Symbol& symbol) { return symbol.roles.has(objectives); };
    std::vector<std::vector<Place>> groups(1);
    for (std::size_t level = 0; level < world.levels().size(); ++level) {
        world.levels()[level]->each_thing(is_objective, [&](const Thing& thing) {
            const bool is_exit = thing.symbol->roles.has(Role::exit);
            if (has_one_place(thing) && !is_exit) return;
            group_of_[key_of(thing)] = groups.size();
            groups.push_back(world.reaching(level, thing));
            if (is_exit) groups.front().insert(groups.front().end(), groups.back().begin(), groups.back().end());
        });
    }
    if (!group_of_.empty()) group_missed_by_ = find_starts_that_miss(world, groups);
}

bool ThingReach::from_some_start(std::size_t level, const Thing& thing) const {
    if (has_one_place(thing)) return reach_.in_play_area(world_.place(level, thing.tile));
    return std::ranges::any_of(world_.reaching(level, thing), [&](Place place) { return reach_.in_play_area(place); });
}

bool ThingReach::from_every_start(std::size_t level, const Thing& thing) const {
    return reach_.has_several_starts() ? missed_by(level, thing) == nowhere : from_some_start(level, thing);
}

Place ThingReach::missed_by(std::size_t level, const Thing& thing) const {
    const auto group = group_of_.find(key_of(thing));
    return group != group_of_.end() ? group_missed_by_[group->second]
                                    : reach_.missed_by[world_.place(level, thing.tile)];
}

}  // namespace mazekit::map
