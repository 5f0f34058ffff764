#include "mazekit/map/init/starter.hpp"

#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/map/formats/formats.hpp"
#include "mazekit/map/init/guesses.hpp"
#include "mazekit/map/init/scenes.hpp"
#include "mazekit/map/init/text.hpp"
#include "mazekit/map/init/trial.hpp"
#include "mazekit/map/legend/reader.hpp"

namespace mazekit::map {
namespace init {
namespace {

/// The maps that one legend is for.
struct MapSet {
    std::vector<LevelFile> maps;
    Evidence evidence;
    std::optional<std::string> project;  ///< the folder of a Godot game, which gathers its own evidence
};

std::vector<LevelFile> maps_among(const std::vector<FoundFile>& files) {
    std::vector<LevelFile> maps;
    for (const FoundFile& each : files) {
        const bool may_be_map = has_map_extension(each.path) || has_extension(each.path, {".json", ".xml"});
        const Format* format = may_be_map && !is_ignored(each.path) ? format_of(each.path, false) : nullptr;
        if (format != nullptr) maps.push_back({each.path, no_legend(), false, format});
    }
    return maps;
}

/// Each project is a game of its own, except that those of one level each are one game if they have the same layers.
/// Godot's come first, and then the largest.
std::vector<MapSet> read_games(const std::vector<LevelFile>& maps, Findings& findings) {
    Assets assets(no_legend());
    assets.wants_things = true;
    Findings of_maps;
    std::map<std::set<std::string>, MapSet> by_marks;
    for (const LevelFile& map : maps) {
        std::set<std::string> marks;  // what tells its game from others
        std::size_t levels = 0;
        std::optional<std::string> project;
        const auto note_marks = [&](const EditorLevel& level) {
            ++levels;
            project = level.project;
            if (project) marks.insert(*project);
            if (!map.format->holds_several_levels) return;
            if (levels > 1) marks.insert(map.path);
            for (const EditorLayer& layer : level.layers) marks.insert(layer.name);
            for (const EditorObject& object : level.objects) marks.insert(object.traits->layer);
        };
        if (!map.read_editor_levels(note_marks, assets, of_maps)) {
            findings.note(map.path + " has errors, and was left out; check shows them");
        } else if (levels > 0) {
            MapSet& game = by_marks[marks];
            game.maps.push_back(map);
            game.project = project;
            if (project) continue;
            map.read_editor_levels([&](const EditorLevel& level) { game.evidence.add(level); }, assets, of_maps);
        }
    }
    if (by_marks.empty()) throw_if_errors(of_maps);

    std::vector<MapSet> games;
    games.reserve(by_marks.size());
    for (auto& [marks, game] : by_marks) games.push_back(std::move(game));
    std::ranges::stable_sort(games, std::greater{}, [](const MapSet& game) {
        return std::pair(game.project.has_value(), game.evidence.rooms().size());
    });
    return games;
}

/// Projects are named one by one, unless the folder has no other game.
Json globs_for(const MapSet& game, const std::string& folder, bool is_alone) {
    std::set<std::string> globs;
    for (const LevelFile& map : game.maps) {
        std::string glob = relative_path(map.path, folder);
        std::ranges::replace_if(glob, [](char letter) { return contains(std::string_view("*[\\"), letter); }, '?');
        globs.insert(map.format->holds_several_levels && !is_alone ? glob : '*' + std::string(extension_of(map.path)));
    }
    return Json::array_of(globs);
}

void guess_from_maps(const Evidence& evidence, Draft& draft) {
    Game game{evidence, find_starts(evidence)};
    game.walls = find_walls(evidence, game.starts);
    game.is_side_on = is_side_on(game);
    guess_walls(game, draft);
    guess_start(game, draft);
    guess_things(game, draft);
    guess_movement(game, draft);
}

/// The first game's is the folder's own, unless it is a Godot project further down. The others are named after their
/// projects.
std::string legend_path(const std::string& folder, const MapSet& game, const std::vector<Starter>& earlier) {
    const std::string down = game.project ? relative_path(*game.project, folder) : "";
    std::string own = path_in(down.starts_with("..") ? folder : path_in(folder, down), "legend.json");
    if (!contains(earlier, own, &Starter::path)) return own;
    std::string stem = path_in(folder, stem_of(game.maps.front().path));
    while (contains(earlier, stem + ".legend.json", &Starter::path)) stem += '_';
    return stem + ".legend.json";
}

}  // namespace
}  // namespace init

std::vector<Starter> guess_legends(const Selection& selection, Findings& findings) {
    const std::string& folder = selection.paths.front();
    const std::vector<FoundFile> files = walk(selection, findings);
    const std::vector<init::MapSet> games = init::read_games(init::maps_among(files), findings);
    if (games.empty()) {
        const std::optional<init::Draft> draft = init::guess_from_text(files);
        if (!draft)
            throw UsageError(folder + ": found no Tiled or LDtk map, no Godot scene with tiles, and no grid of text");
        return {{path_in(folder, "legend.json"), draft->text(), draft->report()}};
    }

    std::vector<Starter> starters;
    for (const init::MapSet& game : games) {
        const std::string path = init::legend_path(folder, game, starters);
        init::Draft draft;
        if (!game.project) {
            draft.settings.set("files", init::globs_for(game, folder, games.size() == 1));
            init::guess_from_maps(game.evidence, draft);
            init::drop_failing_guesses(draft, path, game.maps);
        } else {
            draft = init::guess_from_scenes(game.maps, path);
        }
        starters.push_back({path, draft.text(), draft.report()});
    }
    return starters;
}

}  // namespace mazekit::map
