#include "mazekit/map/formats/godot/project.hpp"

#include <fmt/format.h>

#include "mazekit/core/input.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/formats.hpp"
#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map {
namespace godot {
namespace {

using PathsByName = std::map<std::string, std::string>;

/// Empty if the file cannot be read.
std::string start_of(const std::string& path, std::size_t bytes) {
    std::string start;
    try {
        InputFile(path).read_more(start, bytes);
    } catch (const std::system_error&) {
        return "";
    }
    return start;
}

/// A text resource has its uid in its first heading. Other files have it in a file beside them.
std::string uid_of(const std::string& path, Assets& assets) {
    constexpr std::size_t most_bytes = 512;
    const auto names = assets.listing(folder_of(path));
    std::string start;
    if (has_extension(path, {".tscn", ".tres"})) {
        start = start_of(path, most_bytes);
        start.resize(std::min(start.size(), start.find(']')));
    } else {
        for (const char* ending : {".uid", ".import"}) {
            if (names->contains(std::string(name_of(path)) + ending)) start = start_of(path + ending, most_bytes);
        }
    }
    const std::size_t first = start.find("uid://");
    return first == std::string::npos ? "" : start.substr(first, start.find_first_of("\"\r\n", first) - first);
}

std::string class_name_in(const std::string& path, Assets& /*assets*/) {
    constexpr std::size_t most_bytes = 4'096;
    constexpr std::string_view keyword = "class_name ";
    const std::string start = has_extension(path, {".gd"}) ? start_of(path, most_bytes) : "";
    for (std::string_view rest = start; !rest.empty();) {
        std::string_view line = take_until(rest, '\n');
        line = take_until(line, '#');
        if (line.find(keyword) == std::string_view::npos) continue;
        line = trim(line.substr(line.find(keyword) + keyword.size()), " \t\r");
        return std::string(take_until(line, ' '));
    }
    return "";
}

using NameOf = std::string (*)(const std::string& path, Assets& assets);

/// Goes through the folders that Godot does.
void add_names(const std::string& project, const std::string& within, NameOf name_in, Assets& assets,
               PathsByName& paths, std::set<std::string>& folders_seen) {
    const std::string folder = path_in(project, within);
    const auto names = assets.listing(folder);
    const bool is_apart = names->contains(".gdignore") || names->contains("project.godot");
    if ((is_apart && !within.empty()) || !folders_seen.insert(real_path(folder)).second) return;
    for (const std::string& name : *names) {
        if (name.starts_with('.') || has_extension(name, {".import", ".uid"})) continue;
        const std::string path = path_in(folder, name);
        if (is_folder(path)) {
            add_names(project, within + name + '/', name_in, assets, paths, folders_seen);
        } else if (std::string found = name_in(path, assets); !found.empty()) {
            paths.emplace(std::move(found), within + name);
        }
    }
}

/// The file of a project for which `name_in` gives that name, or "". `kind` tells one such function from another.
std::string find_named(const std::string& project, std::string_view kind, NameOf name_in, const std::string& name,
                       Assets& assets) {
    const auto paths = assets.once<PathsByName>(fmt::format("{}\n{}", kind, project), [&] {
        auto all = std::make_shared<PathsByName>();
        std::set<std::string> folders_seen;
        add_names(project, "", name_in, assets, *all, folders_seen);
        return all;
    });
    const auto found = paths->find(name);
    return found == paths->end() ? "" : found->second;
}

}  // namespace

std::shared_ptr<const Project> Project::of(const SourcePtr& source, Assets& assets, Findings& findings) {
    using Path = std::optional<std::string>;
    const std::string folder = folder_of(source->path);
    const auto path = assets.once<Path>("project\n" + folder,
                                        [&] { return std::make_shared<Path>(find_above(folder, "project.godot")); });
    if (!*path) {
        findings.add(rules::bad_map, {source},
                     "no folder above this file has a project.godot, so what it names cannot be found");
        return nullptr;
    }
    return assets.once<Project>(**path, [&] {
        std::shared_ptr<Project> project;
        if (const SourcePtr settings = read_source(**path, findings))
            try_reading(findings, [&] { project = std::make_shared<Project>(settings); });
        return project;
    });
}

Project::Project(const SourcePtr& source) : folder(folder_of(source->path)), settings(source) {
    constexpr int first_of_godot_4 = 5;
    const Value version = settings[""]["config_version"];
    if (version.integer(first_of_godot_4) >= first_of_godot_4) return;
    throw BadMap(version.spot(), fmt::format("config_version {} makes this a Godot 3 project, and only those of Godot "
                                             "4.0 and later are read; Godot 4 can convert it",
                                             version.integer()));
}

std::string Project::path_of(const std::string& uid, const std::string& written, Assets& assets) const {
    const auto own = assets.once<std::string>(fmt::format("uid\n{}\n{}", folder, written), [&] {
        return std::make_shared<std::string>(written.empty() ? "" : uid_of(path_in(folder, written), assets));
    });
    return *own == uid ? written : find_named(folder, "uids", uid_of, uid, assets);
}

std::string Project::script_of(const std::string& class_name, Assets& assets) const {
    return find_named(folder, "classes", class_name_in, class_name, assets);
}

}  // namespace godot

bool is_hidden_from_godot(const std::string& path) {
    for (std::string folder = real_path(folder_of(path));; folder = folder_of(folder)) {
        if (path_exists(folder + "/project.godot") || folder == folder_of(folder)) return false;
        if (path_exists(folder + "/.gdignore")) return true;
    }
}

}  // namespace mazekit::map
