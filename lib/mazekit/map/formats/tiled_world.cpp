#include "mazekit/map/formats/tiled_world.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/formats.hpp"
#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map {
namespace {

/// A pattern need not match to the end of a name, so it also finds such files as x.tmx.meta.
bool is_tiled_map(const std::string& path) {
    if (file_identity(path).empty()) return false;
    if (has_extension(path, {".json", ".xml"})) return format_of(path, false) != nullptr;
    return has_extension(path, {".tmx", ".tmj"});
}

/// Adds each map of the world's folder whose name gives the pattern two numbers. Tiled matches with PCRE2 too.
void add_matches(const Document& document, const Json& pattern, Assets& assets, TiledWorld& world) {
    constexpr std::uint32_t most_steps = 100'000;
    const auto bytes = [](const std::string& text) { return reinterpret_cast<PCRE2_SPTR>(text.c_str()); };
    const std::string &regexp = pattern["regexp"].text(), folder = folder_of(document.path());
    int error = 0;
    PCRE2_SIZE offset = 0;
    const std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> code(
        pcre2_compile(bytes(regexp), regexp.size(), 0, &error, &offset, nullptr), pcre2_code_free);
    std::uint32_t groups = 0;
    if (code) pcre2_pattern_info(code.get(), PCRE2_INFO_CAPTURECOUNT, &groups);
    if (groups != 2) throw BadMap(document.at(pattern), quote(regexp) + " is not a regular expression with two groups");

    const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match(pcre2_match_data_create(3, nullptr),
                                                                               pcre2_match_data_free);
    const std::unique_ptr<pcre2_match_context, void (*)(pcre2_match_context*)> limits(
        pcre2_match_context_create(nullptr), pcre2_match_context_free);
    pcre2_set_match_limit(limits.get(), most_steps);
    const auto names = assets.listing(folder);
    for (const std::string& name : *names) {
        const int result = pcre2_match(code.get(), bytes(name), name.size(), 0, 0, match.get(), limits.get());
        if (result < PCRE2_ERROR_NOMATCH)
            throw BadMap(document.at(pattern), "this pattern takes past the limit of 100,000 steps to match",
                         rules::too_large);
        const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(match.get());
        if (result != 3 || ends[2] == PCRE2_UNSET) continue;
        const auto place = [&](std::size_t group, const std::string& axis) {
            const double number =
                parse_integer<int>(name.substr(ends[2 * group], ends[2 * group + 1] - ends[2 * group])).value_or(0);
            return number * number_at(document, pattern, "multiplier" + axis, 1) +
                   number_at(document, pattern, "offset" + axis, 0);
        };
        const std::string path = path_in(folder, name);
        if (!is_tiled_map(path)) continue;
        world.maps.try_emplace(real_path(path), TiledWorld::Map{path, {place(1, "X"), place(2, "Y")}});
    }
}

}  // namespace

std::shared_ptr<const TiledWorld> TiledWorld::load(const std::string& path, Assets& assets, Findings& findings) {
    return assets.once<TiledWorld>(real_path(path), [&] {
        auto world = std::make_shared<TiledWorld>(TiledWorld{path, real_path(path)});
        const SourcePtr source = read_source(path, findings);
        world->is_read = source != nullptr;
        if (!source) return world;
        if (source->text.starts_with("<?xml") || source->text.starts_with("<sdf")) {
            findings.note("passed over " + path + ", which is XML and so no world of Tiled's");
            return world;
        }
        world->is_read = try_reading(findings, [&] {
            const Document document = parse_map_json(source);
            for (const Json& entry : list_at(document, document.root, "maps")) {
                const Corner position{number_at(document, entry, "x", 0), number_at(document, entry, "y", 0)};
                const auto found = assets.find(document.at(entry), entry["fileName"].text(), "map", findings);
                world->lacks_maps |= !found;
                if (found) world->maps.try_emplace(real_path(*found), Map{*found, position});
            }
            for (const Json& pattern : list_at(document, document.root, "patterns"))
                add_matches(document, pattern, assets, *world);
        });
        return world;
    });
}

bool is_tiled_world(const std::string& path) { return has_extension(path, {".world"}) && !is_folder(path); }

std::shared_ptr<const TiledWorlds> worlds_for(const std::string& folder, Assets& assets, Findings& findings) {
    return assets.once<TiledWorlds>(folder, [&] {
        const std::string parent = path_in(folder, "..");
        const bool is_root = real_path(parent) == real_path(folder);
        auto worlds = std::make_shared<TiledWorlds>(is_root ? TiledWorlds() : *worlds_for(parent, assets, findings));
        const auto add = [&](const std::string& path) {
            const auto world = TiledWorld::load(path, assets, findings);
            if (!contains(*worlds, world)) worlds->push_back(world);
        };
        if (is_root) std::ranges::for_each(assets.worlds, add);
        const auto names = assets.listing(folder);
        for (const std::string& name : *names) {
            if (!name.starts_with("._") && is_tiled_world(path_in(folder, name))) add(path_in(folder, name));
        }
        return worlds;
    });
}

}  // namespace mazekit::map
