#include "mazekit/map/formats/formats.hpp"

#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::map {
namespace {

const std::vector<Format>& formats() {
    static const std::vector<Format> all{
        {{".tmx", ".tmj"}, {".tsx", ".tsj", ".tx", ".tj"}, false, read_tiled, looks_like_tiled},
        {{".ldtk"}, {".ldtkl"}, true, read_ldtk, looks_like_ldtk, is_ldtk_backup, ldtk_project_of},
        {{".tscn", ".tres"}, {}, false, read_godot, nullptr, is_hidden_from_godot},
    };
    return all;
}

const Format* format_by_name(const std::string& path) {
    const std::string extension = lowercase(extension_of(path));
    for (const Format& format : formats()) {
        if (contains(format.extensions, extension) || contains(format.part_extensions, extension)) return &format;
    }
    return nullptr;
}

}  // namespace

const Format* format_of(const std::string& path, bool expects_map) {
    if (const Format* format = format_by_name(path)) return format;
    const bool is_json = has_extension(path, {".json"});
    const bool is_xml = has_extension(path, {".xml"});
    if (!is_json && !is_xml && !expects_map) return nullptr;

    const SourcePtr source = peek_source(path);
    const std::string_view text = source ? std::string_view(source->text) : "";
    for (const Format& format : formats()) {
        if (format.recognises != nullptr && format.recognises(text)) return &format;
    }
    // What cannot be read at all may have been a map. Tiled's reader takes both JSON and XML, and says what is wrong.
    if (!expects_map && text.find("\"layers\"") == std::string_view::npos) return nullptr;
    const bool is_damaged = is_json ? !parse_json(std::string(text)) : is_xml && !trim(text, " \t\n").ends_with('>');
    return is_damaged ? format_by_name("map.tmx") : nullptr;
}

const std::vector<std::string>& map_extensions() {
    static const std::vector<std::string> all = [] {
        std::vector<std::string> each;
        for (const Format& format : formats())
            each.insert(each.end(), format.extensions.begin(), format.extensions.end());
        return each;
    }();
    return all;
}

bool has_map_extension(const std::string& path) { return contains(map_extensions(), lowercase(extension_of(path))); }

bool is_ignored(const std::string& path) {
    const Format* format = format_by_name(path);
    return format != nullptr && format->is_ignored != nullptr && format->is_ignored(path);
}

}  // namespace mazekit::map
