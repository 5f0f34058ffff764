#include "mazekit/map/load/maps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/parallel.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/assets.hpp"
#include "mazekit/map/load/map_cache.hpp"
#include "mazekit/map/load/overlaps.hpp"
#include "mazekit/map/model/rules.hpp"

namespace mazekit::map {
namespace {

bool may_be_joined(const Level& level) {
    const Legend& legend = *level.legend;
    return legend.symbols.size() > 1 && (legend.with_role(Role::link) != nullptr || !level.placements.empty());
}

/// What one map adds to the rules on a legend as a whole.
struct MapCensus {
    Census census;
    std::vector<Spot> without_walls;
    std::vector<Room> rooms;
};

/// Hands on each level as it is read, or else as the cache has it.
ReadMap read_levels(const LevelFile& file, MapCache* cache, Assets& assets, const Findings& findings,
                    const std::function<void(const LevelPtr&)>& take) {
    if (const auto known = cache != nullptr ? cache->find(file.path) : nullptr) {
        std::ranges::for_each(known->levels, take);
        return *known;
    }
    ReadMap read{.findings = findings.by_level()};
    const auto keep = [&](Level&& made) {
        const LevelPtr level = std::make_shared<Level>(std::move(made));
        if (cache != nullptr) read.levels.push_back(level);
        take(level);
    };
    read.is_whole = file.read({[](const LevelInfo&) { return true; }, keep}, assets, read.census, read.findings);
    if (cache != nullptr) cache->add(file.path, read);
    return read;
}

MapCensus read_map(MapFile& map, MapCache* cache, Assets& assets, Findings& findings, const TakeLoneLevel& take) {
    MapCensus counted;
    std::set<std::string> unwanted;
    const auto keep = [&](const LevelPtr& level) {
        if (may_be_joined(*level)) map.levels.push_back(level);
        if (!level->placements.empty())
            counted.rooms.push_back({static_cast<const LevelInfo&>(*level), map.wants(*level)});
        if (!map.wants(*level)) {
            unwanted.insert(level->name);
            return;
        }
        if (!level->has_walls() && level->legend->with_role(Role::wall) != nullptr)
            counted.without_walls.push_back(level->spot());
        if (!may_be_joined(*level)) take(*map.chosen, level, findings);
    };
    ReadMap read = read_levels(map.file, map.file.contents ? nullptr : cache, assets, findings, keep);
    map.is_whole = read.is_whole;
    counted.census = std::move(read.census);
    if (map.chosen) findings.merge_except(read.findings, unwanted);
    return counted;
}

/// Most of a Godot project's scenes are no levels, but a check must not pass for having found none.
void report_scenes_without_level(const std::vector<MapFile>& maps, const std::vector<MapCensus>& counts,
                                 Findings& findings) {
    const Legend& legend = *maps.front().file.legend;
    std::vector<const LevelFile*> scenes;
    bool has_level = false;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (!maps[i].chosen) continue;
        const bool is_no_level = maps[i].is_whole && counts[i].census.levels == 0;
        if (is_no_level && has_extension(maps[i].file.path, {".tscn"})) scenes.push_back(&maps[i].file);
        has_level |= !is_no_level;
    }
    if (legend.symbols.size() == 1 || scenes.empty()) return;
    const std::string_view what = "a level has tiles, or else a player and a static body";
    findings.note(fmt::format("{}, so only the files that {} were checked; {}",
                              counted(scenes.size(), "scene is not a level", "scenes are not levels"),
                              scenes.size() == 1 ? "it names" : "they name", what));
    for (const LevelFile* scene : scenes) {
        if (scene->named || (!has_level && scene == scenes.front())) {
            findings.add(legend.rule(rules::not_checked), whole_file(scene->path),
                         fmt::format("this scene is no level{}; {}", scene->named ? "" : ", nor is any other", what));
        }
    }
}

}  // namespace

std::vector<MapFile> load_maps(const std::vector<LevelFile>& files, const std::vector<std::size_t>& chosen,
                               unsigned jobs, Findings& findings, const TakeLoneLevel& take) {
    LevelFiles others = find_other_maps(collect(chosen, [&](std::size_t i) { return files[i]; }));
    std::multimap<std::string, MapFile> by_path;
    for (const std::size_t i : chosen) by_path.emplace(real_path(files[i].path), MapFile{files[i], i});
    for (const LevelFile& other : others.files) by_path.emplace(real_path(other.path), MapFile{other});
    std::vector<MapFile> maps = collect(by_path, [](const auto& each) { return each.second; });

    const LegendPtr& legend = maps.front().file.legend;
    Assets assets(legend);
    assets.wants_art = files[chosen.front()].wants_art;
    assets.worlds = std::move(others.worlds);
    MapCache* cache = files[chosen.front()].cache.get();
    std::vector<MapCensus> counts(maps.size());
    // The chosen go first, since what is wrong in a tileset is told to the first who reads it.
    for (const bool are_chosen : {true, false}) {
        parallel_for(maps.size(), jobs, findings, [&](std::size_t i, Findings& found) {
            if (maps[i].chosen.has_value() == are_chosen) counts[i] = read_map(maps[i], cache, assets, found, take);
        });
    }

    Census census;
    std::vector<Room> rooms;
    for (MapCensus& each : counts) {
        census.add(each.census);
        std::ranges::move(each.rooms, std::back_inserter(rooms));
    }
    check_overlaps(*legend, rooms, findings);
    report_scenes_without_level(maps, counts, findings);
    if (std::ranges::all_of(maps, &MapFile::is_whole)) {
        check_unused_symbols(*legend, census, findings);
        check_coded_start(*legend, census, findings);
    }
    for (const MapCensus& each : counts) check_walls(*legend, census, each.without_walls, findings);
    return maps;
}

}  // namespace mazekit::map
