#include "mazekit/map/formats/godot/loader.hpp"

#include <fmt/format.h>

#include "mazekit/core/paths.hpp"
#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map::godot {
namespace {

/// What a message calls the file that is declared.
std::string_view noun_for(const Section& declaration) {
    const std::string type = declaration.attribute("type").text();
    if (type == "PackedScene") return "scene";
    if (type == "Script") return "script";
    return type.find("Texture") != std::string::npos ? "image" : "resource";
}

void require_known_format(const File& file) {
    constexpr int newest_format = 4;
    const Section& first = file.sections[std::min<std::size_t>(1, file.sections.size() - 1)];
    if (!file.sections.front().entries.empty() || (first.tag != "gd_scene" && first.tag != "gd_resource"))
        throw BadMap({file.source}, "the file does not begin with [gd_scene] or [gd_resource], as Godot's do");
    const Value format = first.attribute("format");
    if (format.integer() > newest_format) {
        throw BadMap(format.spot(), fmt::format("format {} is newer than {}, the newest that this mazekit reads",
                                                format.integer(), newest_format));
    }
    const bool is_scene = first.tag == "gd_scene";
    if (file[is_scene ? "node" : "resource"].tag.empty())
        throw BadMap(first.spot,
                     fmt::format("the file has no [{}]; it may be cut short", is_scene ? "node" : "resource"));
}

}  // namespace

void Loader::check(const File& file) {
    require_known_format(file);
    for (const Section& section : file.sections) {
        if (section.tag != "ext_resource") continue;
        const std::string& path = path_of(section);
        // Godot makes these again from the files that it imports.
        const bool is_made = path.starts_with(".godot/") || path.ends_with(".translation");
        if (!is_made) assets.check(section.spot, project.folder, path, noun_for(section), findings);
    }
}

const std::string& Loader::path_of(const Value& use) { return path_of(use.file().declaration(use)); }

const std::string& Loader::path_of(const Section& declaration) {
    const auto [known, is_new] = paths.try_emplace(&declaration);
    if (!is_new) return known->second;
    const std::string written = declaration.attribute("path").text();
    const std::string uid = declaration.attribute("uid").text();
    if (written.empty()) throw BadMap(declaration.spot, "this [ext_resource] has no path");
    const std::string path = path_of(written.substr(0, written.find("::")), *declaration.spot.source);
    const std::string moved = uid.empty() ? "" : project.path_of(uid, path, assets);
    return known->second = moved.empty() ? path : moved;
}

std::string Loader::path_of(const std::string& written, const Source& in) const {
    if (written.starts_with(project_prefix)) return written.substr(project_prefix.size());
    if (written.starts_with("uid://")) return project.path_of(written, "", assets);
    return rebased(written, folder_of(in.path), project.folder);
}

std::string Loader::on_disk(const std::string& path) const { return path_in(project.folder, path); }

const File* Loader::file(const Value& use) {
    const Section& declaration = use.file().declaration(use);
    const auto [known, is_new] = files.try_emplace(&declaration);
    if (!is_new || !has_extension(path_of(declaration), {".tscn", ".tres"})) return known->second;
    const auto path =
        assets.find(declaration.spot, project.folder, path_of(declaration), noun_for(declaration), findings);
    const auto read = [&] {
        std::shared_ptr<File> parsed;
        const SourcePtr source = read_source(*path, findings);
        const bool is_read = source && try_reading(findings, [&] {
                                 require_contents(source);
                                 parsed = std::make_shared<File>(source);
                                 Loader{project, assets, findings}.check(*parsed);
                             });
        return is_read ? parsed : nullptr;
    };
    if (path) known->second = assets.once<File>(*path, read).get();
    is_whole &= known->second != nullptr;
    return known->second;
}

const Section* Loader::resource(const Value& use) {
    if (use.type() == "SubResource") return &use.file().declaration(use);
    const File* own = use.type() == "ExtResource" ? file(use) : nullptr;
    return own != nullptr ? &(*own)["resource"] : nullptr;
}

std::string Loader::type_of(const Value& use) {
    const Section& heading = use.type() == "SubResource" ? use.file().declaration(use) : (*file(use))["gd_resource"];
    return heading.attribute("type").text();
}

}  // namespace mazekit::map::godot
