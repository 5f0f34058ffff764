#include "mazekit/map/init/scenes.hpp"

#include <fmt/format.h>

#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/assets.hpp"
#include "mazekit/map/formats/godot/project.hpp"
#include "mazekit/map/formats/godot/script.hpp"
#include "mazekit/map/init/player_script.hpp"
#include "mazekit/map/init/trial.hpp"
#include "mazekit/map/legend/reader.hpp"

namespace mazekit::map::init {
namespace {

using enum Meaning;

/// By their res:// paths.
using Scripts = std::map<std::string, PlayerScript>;

bool is_in_addon(const std::string& path, const std::string& project) {
    return relative_path(path, project).starts_with("addons/");
}

std::vector<FoundFile> files_in(const std::string& folder) {
    Findings ignored;
    return is_folder(folder) ? walk({{folder}}, ignored) : std::vector<FoundFile>();
}

Scripts read_scripts(const godot::Project& project, Assets& assets) {
    Scripts scripts;
    Findings ignored;
    godot::Loader loader{project, assets, ignored};
    for (const FoundFile& file : files_in(project.folder.empty() ? "." : project.folder)) {
        const SourcePtr source = has_extension(file.path, {".gd"}) ? peek_source(file.path) : nullptr;
        if (!source) continue;
        const std::string path = relative_path(file.path, project.folder);
        scripts.emplace(std::string(godot::project_prefix) + path,
                        PlayerScript(path, source->text, load_script(path, loader)->literals));
    }
    return scripts;
}

double gravity_of(const godot::Project& project) {
    constexpr double usual = 980;
    const godot::Value set = project.settings["physics"]["2d/default_gravity"];
    return set.kind() == godot::Value::Kind::number ? set.number() : usual;
}

bool gets_role(Meaning meaning) {
    return contains(std::array{player, enemy, key, exit, goal, trinket, ladder, hazard}, meaning);
}

/// Leaves out the inner nodes of instances that will be matched, and what has no shape, such as a menu or music.
void drop_idle_nodes(EditorLevel& level, const Evidence& evidence) {
    const auto has_shape = [](const EditorObject& node) {
        const Box box = node.outline.shape.bounds();
        return box.width > 0 || box.height > 0;
    };
    std::set<std::string> closed;
    for (const EditorObject& node : level.objects) {
        const bool is_matched = node.traits->collides || gets_role(evidence.meaning_of_node(*node.traits));
        if (has_shape(node) && is_matched && !is_type(node.traits->class_name)) closed.insert(node.id);
    }
    std::erase_if(level.objects, [&](const EditorObject& node) {
        for (std::string path = node.id; contains(path, '/');) {
            path.resize(path.rfind('/'));
            if (closed.contains(path)) return true;
        }
        return !has_shape(node) && !is_start(evidence.meaning_of_node(*node.traits));
    });
}

/// The widest that takes in the level, and none of the others.
std::string glob_for(const std::string& level, const std::vector<std::string>& others, const std::string& folder) {
    std::string path = relative_path(level, folder);
    std::ranges::replace_if(path, [](char letter) { return contains(std::string_view("*[\\"), letter); }, '?');
    const std::string home = folder_of(path), stem(trim_end(stem_of(path), "0123456789_- "));
    const std::string numbered = stem == stem_of(path) ? path : path_in(home, stem + "*.tscn");
    for (const std::string& glob : {std::string("*.tscn"), path_in(home, "*.tscn"), numbered}) {
        if (std::ranges::none_of(others, [&](const std::string& other) { return matches_glob(glob, other); }))
            return glob;
    }
    return path;
}

class SceneGuesser {
public:
    SceneGuesser(const std::vector<LevelFile>& scenes, const std::string& path) : scenes_(scenes), path_(path) {
        assets_.wants_things = true;
        Findings findings;
        const SourcePtr source = read_source(scenes.front().path, findings);
        if (source) project_ = godot::Project::of(source, assets_, findings);
        throw_if_errors(findings);
        scripts_ = read_scripts(*project_, assets_);
        for (const auto& [name, script] : scripts_) {
            if (script.is_steered()) steered_.insert(name);
        }
    }

    Draft guess() {
        const std::vector<LevelFile> levels = choose_levels();
        const Evidence evidence = evidence_of(levels);
        Game game{evidence, find_starts(evidence), colliding(evidence)};
        const std::optional<PlayerScript> script = script_of(game.starts);
        game.is_side_on = (script && script->is_side_on()) || is_side_on(game);

        guess_files(levels);
        guess_bodies(game);
        guess_start(game, draft_);
        guess_things(game, draft_);
        script ? script->guess_movement(game, gravity_of(*project_), draft_) : guess_movement(game, draft_);
        drop_failing_guesses(draft_, path_, levels);
        return draft_;
    }

private:
    /// Has a room for each scene, in order.
    Evidence evidence_of(const std::vector<LevelFile>& scenes) {
        Evidence evidence(steered_);
        const auto add = [&](EditorLevel level) {
            for (const EditorObject& node : level.objects) classes_.insert(node.traits->class_name);
            drop_idle_nodes(level, evidence);
            evidence.add(level);
        };
        Findings ignored;
        for (const LevelFile& scene : scenes) scene.read_editor_levels(add, assets_, ignored);
        return evidence;
    }

    [[nodiscard]] bool is_instanced(const LevelFile& scene) const {
        return classes_.contains(std::string(stem_of(scene.path)));
    }

    /// Those that have a start or, if none has, those that are no part of another.
    std::vector<LevelFile> choose_levels() {
        std::vector<LevelFile> own = scenes_;
        std::erase_if(own, [&](const LevelFile& scene) { return is_in_addon(scene.path, project_->folder); });
        if (own.empty()) own = scenes_;
        const Evidence evidence = evidence_of(own);
        const std::vector<Sighting> starts = things_of(find_starts(evidence));
        std::vector<LevelFile> levels;
        for (std::size_t room = 0; room < own.size(); ++room) {
            if (starts.empty() ? !is_instanced(own[room]) : contains(starts, room, &Sighting::room))
                levels.push_back(own[room]);
        }
        return levels.empty() ? own : levels;
    }

    void guess_files(const std::vector<LevelFile>& levels) {
        const std::string folder = folder_of(path_);
        std::vector<std::string> others = collect(files_in(path_in(project_->folder, "addons")), &FoundFile::path);
        std::vector<std::string> startless;
        for (const LevelFile& scene : scenes_) {
            if (contains(levels, scene.path, &LevelFile::path)) continue;
            others.push_back(scene.path);
            if (!is_instanced(scene) && !is_in_addon(scene.path, project_->folder))
                startless.push_back(relative_path(scene.path, folder));
        }
        std::set<std::string> globs;
        for (const LevelFile& level : levels) globs.insert(glob_for(level.path, others, folder));
        draft_.settings.set("files", Json::array_of(globs));
        if (startless.empty()) return;
        globs.insert(startless.begin(), startless.end());
        draft_.ask(fmt::format("Is {} a level, though it has no start? If so, give it one or a link to it, and write:",
                               startless.size() == 1 ? startless.front() : "each that is added here"),
                   "files", Json::array_of(globs));
    }

    /// The groups that collide, and whose names give them no other part.
    static Groups colliding(const Evidence& evidence) {
        Groups groups = evidence.groups();
        std::erase_if(groups, [](const Group* group) {
            const Meaning meaning =
                group->is_flagged() && group->meaning == solid ? group->layer_meaning : group->says();
            return !group->collides || gets_role(meaning) || contains(std::array{door, link, spring, crate}, meaning);
        });
        return groups;
    }

    /// That of the start, or else the only one that is steered.
    [[nodiscard]] std::optional<PlayerScript> script_of(const Groups& starts) const {
        for (const Sighting& start : things_of(starts)) {
            const auto known = start.traits ? scripts_.find(start.traits->properties["script"].text()) : scripts_.end();
            if (known == scripts_.end() || (!steered_.empty() && !steered_.contains(known->first))) continue;
            PlayerScript script = known->second;
            script.override_with(start.traits->properties);
            return script;
        }
        return steered_.size() == 1 ? std::optional(scripts_.at(*steered_.begin())) : std::nullopt;
    }

    /// Adds the platforms that it names to the game's walls, since nothing more is to be asked about them.
    void guess_bodies(Game& game) {
        const bool has_walls = !game.walls.empty();
        Groups named;
        for (const Group* group : game.evidence.groups()) {
            const bool is_body = contains(game.walls, group) || group->meaning == ledge || group->meaning == one_way;
            if (!game.is_side_on || !is_body) continue;
            if (contains(group->objects, true, &Sighting::moves)) {
                const auto is_one_way = [](const Sighting& each) { return each.traits->is_one_way; };
                if (!std::ranges::all_of(group->objects, is_one_way)) named.push_back(group);
            } else if (contains(words_in(group->name), "movingplatform")) {
                const Json travels = Json::object({{"x", "PIXELS"}, {"y", "PIXELS"}});
                draft_.ask(fmt::format(R"(How far does {} move? It is taken to stand still. Add this before "wall":)",
                                       quote(group->name)),
                           draft_.free_key(group->name),
                           symbol_for("platform", game.evidence.when({group})).set("travels", travels));
            } else if (group->meaning == one_way && !group->collides && !group->objects.empty()) {
                named.push_back(group);
            }
        }
        game.walls.insert(game.walls.end(), named.begin(), named.end());

        std::vector<std::string> platforms;
        if (game.is_side_on && game.evidence.has_one_way()) platforms.emplace_back("collides && one_way");
        if (!named.empty()) platforms.push_back(game.evidence.when(named));
        if (!platforms.empty())
            draft_.guesses.push_back({"platform", symbol_for("platform", join(platforms, " || ")), "platform", true});

        if (has_walls) return draft_.guesses.push_back({"wall", symbol_for("wall", "collides"), "wall", true});
        draft_.ask("What is wall? Nothing has a collision shape. Add this, with its layer:", "wall",
                   symbol_for("wall", "layer == 'NAME'"));
    }

    const std::vector<LevelFile>& scenes_;
    const std::string& path_;
    std::shared_ptr<const godot::Project> project_;
    Scripts scripts_;
    std::set<std::string> steered_;
    std::set<std::string> classes_;  ///< of the nodes that have been read
    Assets assets_{no_legend()};
    Draft draft_;
};

}  // namespace

Draft guess_from_scenes(const std::vector<LevelFile>& scenes, const std::string& path) {
    return SceneGuesser(scenes, path).guess();
}

}  // namespace mazekit::map::init
