#include "mazekit/map/diff/old_files.hpp"

#include <atomic>
#include <set>
#include <stdexcept>

#include "mazekit/core/error.hpp"
#include "mazekit/core/parallel.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"

namespace mazekit::map {
namespace {

/// Null if it had none that can be read.
SourcePtr old_source(const std::string& path, const Earlier& earlier) try {
    Findings ignored;
    return make_source(path, earlier.bytes_of(path), ignored);
} catch (const std::runtime_error&) {
    return nullptr;
}

std::vector<LevelFile> find_old_levels(const LevelSearch& search, Findings& findings) try {
    return search.selection.paths.empty() ? std::vector<LevelFile>() : find_levels(search, findings).files;
} catch (const UsageError&) {
    return {};  // There were none yet.
}

}  // namespace

std::string OldFiles::as_now(const std::string& name) const {
    const auto [path, level] = split_level_name(name);
    return (is_in_place ? real_path(path) : real_path(path_in(new_root, relative_path(path, root)))) + level;
}

std::string OldFiles::as_before(const std::string& path) const { return path_in(root, relative_path(path, new_root)); }

std::string real_name(const std::string& name) {
    const auto [path, level] = split_level_name(name);
    return real_path(path) + level;
}

std::optional<OldFiles> old_files_in_place(const std::vector<LevelFile>& files, const Earlier& earlier, unsigned jobs) {
    if (earlier.has_lost_files()) return std::nullopt;
    OldFiles old{.files = files, .is_in_place = true};
    std::atomic<bool> stand_alone = true;
    parallel_for(files.size(), jobs, [&](std::size_t i) {
        LevelFile& file = old.files[i];
        if (!stand_alone || !earlier.differs(file.path)) return;
        // One Godot scene can be a part of another.
        if (!has_extension(file.path, {".tscn", ".tres"})) file.contents = old_source(file.path, earlier);
        if (!file.contents) stand_alone = false;
    });
    return stand_alone ? std::optional(std::move(old)) : std::nullopt;
}

bool has_only_maps_changed(const OldFiles& old, const Earlier& earlier, const std::vector<std::string>& read) {
    const auto paths = collect(old.files, &LevelFile::path);
    const std::set<std::string> maps(paths.begin(), paths.end());
    return std::ranges::none_of(read, [&](const std::string& path) {
        return !maps.contains(path) && !is_folder(path) && earlier.differs(path);
    });
}

OldFiles old_files_in_copy(const LevelSearch& search, const std::vector<LevelFile>& files, const Earlier& earlier) {
    OldFiles old{.root = earlier.copy(), .new_root = earlier.root};
    const auto old_path = [&](const std::string& path) { return old.as_before(path); };
    LevelSearch then = search;
    then.selection.paths = collect(search.selection.paths, old_path);
    std::erase_if(then.selection.paths, std::not_fn(path_exists));
    if (!search.legend.empty() && path_exists(search.legend) && path_exists(old_path(search.legend)))
        then.legend = old_path(search.legend);
    std::map<std::string, LevelFile> by_path;
    for (LevelFile& file : find_old_levels(then, old.findings)) by_path.emplace(real_path(file.path), std::move(file));

    std::map<LegendPtr, LegendPtr> lent;
    for (LevelFile file : files) {
        if (!file.legend || file.legend->is_built_in) continue;
        const std::string legend = old_path(file.legend->name);
        file.path = old_path(file.path);
        const auto known = by_path.find(real_path(file.path));
        const bool had_legend = known != by_path.end() ? known->second.legend && !known->second.legend->is_built_in &&
                                                             known->second.legend->name != file.legend->name
                                                       : path_exists(legend);
        if (had_legend || !path_exists(file.path)) continue;
        if (!lent.contains(file.legend)) {
            const auto copy = std::make_shared<Legend>(*file.legend);
            copy->name = legend;
            lent[file.legend] = copy;
        }
        file.legend = lent[file.legend];
        file.worlds = std::make_shared<std::vector<std::string>>();
        by_path.insert_or_assign(real_path(file.path), file);
    }
    old.files = collect(by_path, [](const auto& each) { return each.second; });
    return old;
}

}  // namespace mazekit::map
