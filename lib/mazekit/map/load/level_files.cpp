#include "mazekit/map/load/level_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/formats.hpp"
#include "mazekit/map/formats/text.hpp"
#include "mazekit/map/formats/tiled_world.hpp"
#include "mazekit/map/legend/match.hpp"
#include "mazekit/map/legend/reader.hpp"

namespace mazekit::map {
namespace {

/// In any letter case, so that every system finds the same one.
bool is_legend_file(std::string_view path) {
    return has_extension(path, {".json"}) && lowercase(name_of(path)) == "legend.json";
}

std::optional<std::string> find_legend_above(std::string folder) {
    while (!path_exists(path_in(folder, "legend.json"))) {
        std::vector<std::string> names = names_in(folder);
        std::erase_if(names, std::not_fn(is_legend_file));
        if (!names.empty()) return path_in(folder, std::ranges::min(names));
        const std::string parent = path_in(folder, "..");
        if (real_path(parent) == real_path(folder)) return std::nullopt;
        folder = parent;
    }
    return path_in(folder, "legend.json");
}

bool is_within(const std::string& path, const std::string& folder) {
    return (real_path(path) + '/').starts_with(std::string(trim_end(real_path(folder), "/")) + '/');
}

/// Finds each level's legend, and reads each legend once.
class LegendFinder {
public:
    LegendFinder(const std::string& chosen, Findings& findings) : findings_(findings) {
        if (contains(built_in_legends, chosen)) {
            chosen_ = built_in_legend(chosen);
        } else if (!chosen.empty() && path_exists(chosen)) {
            chosen_ = read(chosen);
        } else if (!chosen.empty()) {
            throw NotFound(fmt::format("--legend {} is neither a file nor a built-in legend{}", quote(chosen),
                                       suggest(chosen, {built_in_legends.begin(), built_in_legends.end()})));
        }
    }

    LegendPtr legend_for(const std::string& path) {
        if (chosen_) return *chosen_;
        const auto [nearest, is_new] = by_folder_.try_emplace(folder_of(path));
        if (is_new) {
            if (const auto file = find_legend_above(nearest->first)) nearest->second = read(*file);
        }
        if (nearest->second) return *nearest->second;
        if (has_extension(path, {".sok", ".xsb"})) return built_in_legend("sokoban");
        return has_extension(path, {".lay"}) ? built_in_legend("berkeley") : pacman_;
    }

private:
    LegendPtr read(const std::string& path) {
        const auto [known, is_new] = by_file_.try_emplace(real_path(path));
        if (!is_new) return known->second;
        if (const auto document = read_document(path, findings_)) known->second = read_legend(*document, findings_);
        return known->second;
    }

    Findings& findings_;
    LegendPtr pacman_ = built_in_legend("pacman");
    std::optional<LegendPtr> chosen_;
    std::map<std::string, std::optional<LegendPtr>> by_folder_;
    std::map<std::string, LegendPtr> by_file_;
};

using Parts = std::map<std::string, std::vector<std::string>>;

/// Turns each FILE#LEVEL into FILE, and gives the levels by file, except where another path takes in the whole file.
Parts take_parts(std::vector<std::string>& paths) {
    Parts parts;
    std::vector<std::string> wholes;
    for (std::string& path : paths) {
        const auto [file, level] = split_level_name(path);
        if (level.empty() || file_identity(file).empty()) {
            wholes.push_back(path);
            continue;
        }
        parts[path_in("", file)].push_back(level.substr(1));
        path = file;
    }
    std::erase_if(parts, [&](const auto& file) {
        return std::ranges::any_of(wholes, [&](const std::string& whole) { return is_within(file.first, whole); });
    });
    return parts;
}

bool matches_any(const std::vector<std::string>& globs, const std::string& path) {
    return std::ranges::any_of(globs, [&](const std::string& glob) { return matches_glob(glob, path); });
}

/// Of a file that a glob matched: whether it is a level. A glob such as *.json takes in tilesets and other data too.
bool is_level(const LevelFile& file) {
    return !file.legend->is_for_maps || file.format != nullptr || !has_extension(file.path, {".json", ".xml"});
}

/// A .world that is named stands for its maps. Gives those that were named.
std::vector<std::string> open_worlds(std::vector<std::string>& paths, Findings& findings) {
    Assets assets(no_legend());
    std::vector<std::string> worlds;
    for (const std::string& path : std::exchange(paths, {})) {
        if (!is_tiled_world(path) || file_identity(path).empty()) {
            paths.push_back(path);
            continue;
        }
        const auto world = TiledWorld::load(worlds.emplace_back(path_in("", path)), assets, findings);
        if (world->maps.empty() && findings.errors() == 0) throw UsageError(path + " is a world with no maps");
        for (const auto& [real, map] : world->maps) paths.push_back(map.path);
    }
    return worlds;
}

/// A file that is a part of a project is read as that part of it.
void fold_into_projects(std::vector<LevelFile>& files) {
    const auto may_be_part = [](const LevelFile& file) {
        return file.format != nullptr && file.format->project_of != nullptr;
    };
    if (std::ranges::none_of(files, may_be_part)) return;
    std::map<std::string, LevelFile> by_path;
    for (LevelFile& file : files) {
        const std::string project = may_be_part(file) ? file.format->project_of(file.path) : "";
        if (!project.empty()) file.parts = {std::exchange(file.path, project)};
        const auto [known, is_new] = by_path.try_emplace(file.path, file);
        std::vector<std::string>& parts = known->second.parts;
        if (file.parts.empty()) parts.clear();
        if (!is_new && !parts.empty()) parts.insert(parts.end(), file.parts.begin(), file.parts.end());
    }
    files = collect(by_path, [](const auto& each) { return each.second; });
}

/// The names by which a level can be asked for.
std::array<std::string, 3> part_names(const LevelInfo& level) {
    return {level.identifier, std::to_string(level.number), level.source->path};
}

}  // namespace

bool LevelFile::may_hold_several() const {
    return legend && (format != nullptr ? format->holds_several_levels : legend->is_collection);
}

bool LevelFile::wants(const LevelInfo& level) const {
    return parts.empty() ||
           std::ranges::any_of(part_names(level), [&](const std::string& name) { return contains(parts, name); });
}

bool LevelFile::read_editor_levels(const TakeEditorLevel& take, Assets& assets, Findings& findings) const {
    const SourcePtr source = contents ? contents : read_source(path, findings);
    return source && format->read(source, assets, take, findings);
}

bool LevelFile::read_wanted(const std::function<void(LevelPtr)>& take, Findings& findings) const {
    if (!legend) return false;
    Assets assets(legend);
    assets.wants_art = wants_art;
    Census ignored;
    const LevelSink sink{[&](const LevelInfo& level) { return wants(level); },
                         [&](Level&& level) { take(std::make_shared<Level>(std::move(level))); }};
    return read(sink, assets, ignored, findings);
}

bool LevelFile::read(const LevelSink& sink, Assets& assets, Census& census, Findings& findings) const {
    if (!legend) return false;
    std::vector<std::string> unmet = parts, identifiers;
    const auto wants_level = [&](const LevelInfo& level) {
        if (unmet.empty()) return sink.wants(level);
        identifiers.push_back(level.identifier.empty() ? std::to_string(level.number) : level.identifier);
        for (const std::string& name : part_names(level)) std::erase(unmet, name);
        return sink.wants(level);
    };
    bool is_whole = true;
    if (format == nullptr) {
        const SourcePtr source = contents ? contents : read_source(path, findings);
        is_whole = source && read_text(source, legend, {wants_level, sink.take}, findings);
    } else {
        const auto take = [&](const EditorLevel& unmatched) {
            if (!wants_level(unmatched)) return;
            std::optional<Level> level = apply_legend(unmatched, legend, census, findings);
            is_whole &= level.has_value();
            if (level) sink.take(std::move(*level));
        };
        if (!read_editor_levels(take, assets, findings)) is_whole = false;
    }
    if (!is_whole || unmet.empty()) return is_whole;
    throw NotFound(fmt::format(
        "{} has no level {}{}", path, quote(unmet.front()),
        format != nullptr ? suggest(unmet.front(), identifiers) : "; it has " + grouped(identifiers.size())));
}

std::pair<std::string, std::string> split_level_name(const std::string& name) {
    const std::size_t mark = name.rfind('#');
    if (mark == std::string::npos || path_exists(name)) return {name, ""};
    return {name.substr(0, mark), name.substr(mark)};
}

LevelFiles find_levels(const LevelSearch& search, Findings& findings) {
    LevelFiles found;
    LegendFinder finder(search.legend, findings);
    Selection selection = search.selection;
    found.worlds = open_worlds(selection.paths, findings);
    const Parts parts = take_parts(selection.paths);
    std::vector<FoundFile> candidates = walk(selection, findings);
    found.files.reserve(candidates.size());
    for (FoundFile& each : candidates) {
        if (is_tiled_world(each.path)) found.worlds.push_back(each.path);
        LevelFile file{std::move(each.path), nullptr, each.named};
        file.legend = finder.legend_for(file.path);
        if (!file.named && (!file.legend || is_legend_file(file.path) || is_ignored(file.path))) continue;
        const bool is_map = has_map_extension(file.path);
        if (is_map && file.legend && file.legend->is_built_in && search.legend.empty()) file.legend = no_legend();
        if (!file.named) {
            const std::vector<std::string>& globs = search.files.empty() ? file.legend->files : search.files;
            if (!matches_any(globs, file.path)) {
                const auto extension = [](const std::string& name) { return lowercase(extension_of(name)); };
                const bool may_be_level = is_map && extension(file.path) != ".tres";
                if (may_be_level || contains(globs, extension(file.path), extension)) ++found.passed_over;
                continue;
            }
        }
        if (file.legend) file.format = format_of(file.path, file.legend->is_for_maps);
        if (file.format != nullptr && !file.legend->is_for_maps) file.legend = no_legend();
        if (!file.named && (!is_level(file) || (search.needs_legend && file.legend == no_legend()))) {
            ++found.passed_over;
            continue;
        }
        if (const auto named = parts.find(file.path); named != parts.end()) file.parts = named->second;
        found.files.push_back(std::move(file));
    }
    require_matches(
        selection, collect(found.files, &LevelFile::path),
        fmt::format(
            "level files{}; a folder's are those that match --files, or the \"files\" of its legend.json, or else "
            "level*.txt, *.lay, *.sok, *.xsb and Tiled's, LDtk's and Godot's maps{}",
            found.passed_over > 0 ? ", and passed over " + counted(found.passed_over, "file") : "",
            search.needs_legend ? ", which need a legend here" : ""),
        findings);
    fold_into_projects(found.files);
    const auto worlds = std::make_shared<const std::vector<std::string>>(found.worlds);
    for (LevelFile& file : found.files) {
        file.worlds = worlds;
        file.wants_art = search.wants_art;
    }
    if (found.passed_over > 0) {
        findings.note("passed over " + counted(found.passed_over, "file") +
                      " with a level's extension; --files GLOB takes others in");
    }
    if (const auto bare = std::ranges::count(found.files, no_legend(), &LevelFile::legend); bare > 0) {
        findings.note(fmt::format("no legend says what is wall or goal in {}; mazekit-map init writes one",
                                  counted(bare, "file")));
    }
    return found;
}

LevelFiles find_other_maps(const std::vector<LevelFile>& chosen) {
    const std::vector<std::string>& worlds = *chosen.front().worlds;
    const LegendPtr& legend = chosen.front().legend;
    if (legend->symbols.size() == 1) return {.worlds = worlds};
    const std::string home = folder_of(legend->name);
    std::set<std::string> named, known, folders, roots;
    for (const LevelFile& file : chosen) {
        named.insert(file.path);
        known.insert(real_path(file.path));
        if (folders.insert(folder_of(file.path)).second)
            roots.insert(is_within(file.path, home) ? home : folder_of(file.path));
    }
    std::map<std::string, std::optional<std::string>> legends_by_folder;
    const auto has_other_legend = [&](const std::string& path) {
        if (!is_legend_file(legend->name)) return false;
        const auto [nearest, is_new] = legends_by_folder.try_emplace(folder_of(path));
        if (is_new) nearest->second = find_legend_above(nearest->first);
        return nearest->second && file_identity(*nearest->second) != file_identity(legend->name);
    };
    Findings ignored;
    LevelFiles others;
    std::ranges::remove_copy_if(worlds, std::back_inserter(others.worlds), has_other_legend);
    for (FoundFile& each : walk({{roots.begin(), roots.end()}}, ignored)) {
        if (is_tiled_world(each.path) && !has_other_legend(each.path)) others.worlds.push_back(each.path);
        if (named.contains(each.path) || !matches_any(legend->files, each.path) || is_legend_file(each.path) ||
            is_ignored(each.path))
            continue;
        if ((has_other_legend(each.path) && is_within(each.path, home)) || known.contains(real_path(each.path)))
            continue;
        const Format* format = format_of(each.path, legend->is_for_maps);
        if (format != nullptr || !legend->is_for_maps)
            others.files.push_back({std::move(each.path), legend, false, format});
    }
    fold_into_projects(others.files);
    std::erase_if(others.files, [&](const LevelFile& file) { return known.contains(real_path(file.path)); });
    return others;
}

}  // namespace mazekit::map
