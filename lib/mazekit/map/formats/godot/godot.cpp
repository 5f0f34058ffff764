#include "mazekit/map/formats/formats.hpp"
#include "mazekit/map/formats/godot/scene_level.hpp"

namespace mazekit::map {

bool read_godot(const SourcePtr& source, Assets& assets, const TakeEditorLevel& take, Findings& findings) {
    const auto project = godot::Project::of(source, assets, findings);
    if (!project) return false;
    godot::Loader loader{*project, assets, findings};
    std::optional<EditorLevel> level;
    const bool is_read = try_reading(findings, [&] {
        require_contents(source);
        const godot::File file(source);
        loader.check(file);
        if (file["gd_scene"].tag.empty()) return;
        godot::SceneTree tree(file, loader);
        const std::vector<godot::TileLayer> layers = read_tile_layers(tree, loader);
        if (loader.is_whole) level = level_of(tree, layers, loader);
    });
    if (!is_read || !loader.is_whole) return false;
    if (level) take(std::move(*level));
    return true;
}

}  // namespace mazekit::map
