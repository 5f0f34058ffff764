#include "mazekit/map/world/each_world.hpp"

#include <algorithm>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/parallel.hpp"
#include "mazekit/map/load/accepted.hpp"
#include "mazekit/map/world/atlas.hpp"

namespace mazekit::map {
namespace {

using Members = std::vector<Atlas::Index>;

void visit_world(const Atlas& atlas, const Members& members, std::size_t file, const VisitWorld& visit,
                 Findings& findings) {
    std::set<std::string> unwanted;
    std::size_t tiles = 0;
    for (const Atlas::Index member : members) {
        if (!atlas.is_wanted(member)) unwanted.insert(atlas.level(member).name);
        tiles += atlas.level(member).grid.size();
    }
    if (tiles > limits::tiles) {
        return findings.add(rules::too_large, atlas.level(members.front()).spot(),
                            "this level's world has more than the limit of 67,108,864 tiles; split it");
    }
    Findings all = findings.by_level();
    visit(file, atlas.build(members), all);
    findings.merge_except(all, unwanted);
}

void link_and_visit(const std::vector<MapFile>& maps, unsigned jobs, Findings& findings, const VisitWorld& visit) {
    const Atlas atlas(maps);
    std::vector<std::vector<Members>> worlds_by_map(maps.size());
    for (Members& members : atlas.worlds()) {
        const auto wanted = std::ranges::find_if(members, [&](Atlas::Index each) { return atlas.is_wanted(each); });
        if (wanted != members.end()) worlds_by_map[wanted->file].push_back(std::move(members));
    }
    parallel_for(maps.size(), jobs, findings, [&](std::size_t i, Findings& found) {
        for (const Members& members : worlds_by_map[i]) visit_world(atlas, members, *maps[i].chosen, visit, found);
    });
}

}  // namespace

std::vector<bool> each_world(const std::vector<LevelFile>& files, unsigned jobs, Findings& findings,
                             const VisitWorld& visit) {
    const auto visit_alone = [&](std::size_t file, LevelPtr level, Findings& found) {
        visit(file, world_of(std::move(level)), found);
    };
    std::vector<std::uint8_t> were_read(files.size());
    parallel_for(files.size(), jobs, findings, [&](std::size_t i, Findings& found) {
        if (files[i].format != nullptr) return;
        excuse_accepted(files[i].legend, found);
        were_read[i] =
            files[i].read_wanted([&](LevelPtr level) { visit_alone(i, std::move(level), found); }, found) ? 1 : 0;
    });

    std::map<std::string, std::vector<std::size_t>> maps_by_legend;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (files[i].format != nullptr) maps_by_legend[files[i].legend->name].push_back(i);
    }
    for (const auto& [legend, chosen] : maps_by_legend) {
        Findings found = findings.blank();
        excuse_accepted(files[chosen.front()].legend, found);
        const std::vector<MapFile> maps = load_maps(files, chosen, jobs, found, visit_alone);
        link_and_visit(maps, jobs, found, visit);
        findings.merge(found);
        for (const MapFile& map : maps) {
            if (map.chosen) were_read[*map.chosen] = map.is_whole ? 1 : 0;
        }
    }
    return {were_read.begin(), were_read.end()};
}

}  // namespace mazekit::map
