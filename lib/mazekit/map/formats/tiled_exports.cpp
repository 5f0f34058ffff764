#include "mazekit/map/formats/tiled_exports.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/formats.hpp"
#include "mazekit/map/formats/tiled.hpp"
#include "mazekit/map/formats/tiled_lua.hpp"
#include "mazekit/map/formats/tiled_xml.hpp"

namespace mazekit::map {
namespace {

/// The files that may be a map's exports: the one that it names, and those of its own name beside it.
std::set<std::string> possible_exports(const Document& map, Assets& assets) {
    const std::string folder = folder_of(map.path()), stem(stem_of(map.path()));
    const auto names = assets.listing(folder);
    std::set<std::string> paths;
    // Of the files with one name, the first in this order is the map.
    bool is_past_map = false;
    for (const char* extension : {".tmx", ".tmj", ".json", ".lua"}) {
        const std::string name = stem + extension;
        if (!names->contains(name)) continue;
        if (!is_past_map && name != name_of(map.path())) break;
        if (std::exchange(is_past_map, true)) paths.insert(path_in(folder, name));
    }
    const std::string& target = map.root["editorsettings"]["export"]["target"].text();
    if (has_extension(target, {".tmj", ".json", ".lua"})) paths.insert(path_in(folder, target));
    return paths;
}

/// Nothing if the file is not there, is no map of Tiled's, or cannot be read.
std::optional<EditorLevel> read_export(const std::string& path, const TiledContext& context) {
    Findings ignored;
    SourcePtr source = peek_source(path);
    if (source && has_extension(path, {".lua"}))
        source = make_source(path, tiled_lua_as_json(source->text).value_or(""), ignored);
    if (!source || !looks_like_tiled(source->text)) return std::nullopt;

    // What is wrong in a tileset is told only to its first reader, so the exports have assets of their own.
    using Apart = std::unique_ptr<Assets>;
    const auto apart = context.assets.once<Apart>(
        "exports", [&] { return std::make_shared<Apart>(std::make_unique<Assets>(context.assets.legend)); });
    std::optional<EditorLevel> level;
    try_reading(ignored,
                [&] { level = read_tiled_map(parse_tiled(source, "map"), {**apart, context.classes, ignored}); });
    return level;
}

/// A hash of a layer's tiles that is the same however they are numbered and cut into chunks. It is 0 for none.
std::uint64_t hash_of_tiles(const EditorLayer& layer) {
    std::uint64_t sum = 0;
    std::unordered_map<std::uint32_t, std::size_t> kinds;  // by number
    const std::hash<std::string_view> hash;
    for (const Patch& patch : layer.patches) {
        for (int i = 0; i < std::ssize(patch.numbers.values); ++i) {
            const std::uint32_t number = patch.numbers.values[i];
            if ((number & tile_number_bits) == 0) continue;
            const auto [kind, is_new] = kinds.try_emplace(number);
            if (is_new) {
                const TileKind tile = layer.kind_of(number);
                const std::string tileset = tile.traits != nullptr ? tile.traits->tileset : "";
                kind->second = hash(fmt::format("{} {} {}", tileset, tile.tile, number & ~tile_number_bits));
            }
            const std::array<std::int64_t, 3> cell{patch.corner.x + i % patch.width, patch.corner.y + i / patch.width,
                                                   static_cast<std::int64_t>(kind->second)};
            sum += hash({reinterpret_cast<const char*>(cell.data()), sizeof cell});
        }
    }
    return sum;
}

/// The name and hash of each layer that has tiles, in order of name.
std::vector<std::pair<std::string, std::uint64_t>> hashes_of_layers(const EditorLevel& level) {
    auto hashes =
        collect(level.layers, [](const EditorLayer& each) { return std::pair(each.name, hash_of_tiles(each)); });
    std::erase_if(hashes, [](const auto& each) { return each.second == 0; });
    std::ranges::sort(hashes);
    return hashes;
}

/// In order of their layers' names.
std::vector<const EditorObject*> objects_by_layer(const EditorLevel& level) {
    auto objects = collect(level.objects, [](const EditorObject& each) { return &each; });
    std::ranges::stable_sort(objects, {},
                             [](const EditorObject* each) { return std::string_view(each->traits->layer); });
    return objects;
}

/// Only what every format writes alike is compared: Lua has a table for a reference, a path starts from the file that
/// has it, a colour may be in either case, and a number may be rounded to six digits.
bool may_be_same_value(const Json& one, const Json& other) {
    if (one.is_null() || other.is_null()) return one == other;
    if (one.kind() != other.kind() || one.is_array()) return true;
    // Lua does not name a property's class, so it lacks the members that have their defaults.
    const auto is_in_one = [&](const Json::Member& each) { return may_be_same_value(one[each.key], each.value); };
    if (one.is_object()) return std::ranges::all_of(other.members(), is_in_one);
    if (one.is_number()) return std::abs(one.number() - other.number()) <= 1e-5 * std::abs(one.number());
    if (one.text().starts_with('#')) return lowercase(one.text()) == lowercase(other.text());
    return one.is_string() ? name_of(one.text()) == name_of(other.text()) : one == other;
}

/// `other` is the export's.
bool are_alike(const EditorObject& one, const EditorObject& other, Corner tile_size) {
    // Lua loses the tile of a template whose tileset is not among the map's, and with it the object's shape.
    if (one.traits->tile && !other.traits->tile) return one.traits->name == other.traits->name;

    const auto names = [](const Traits& traits) {
        return std::tie(traits.layer, traits.class_name, traits.name, traits.tileset, traits.tile, traits.is_visible);
    };
    const auto is_near = [&](Corner a, Corner b) {
        constexpr double rounding = 0.6;  // in pixels
        return std::abs(a.x - b.x) * tile_size.x < rounding && std::abs(a.y - b.y) * tile_size.y < rounding;
    };
    const Json &properties = one.traits->properties, &others = other.traits->properties;
    const auto is_in_other = [&](const Json::Member& each) { return may_be_same_value(each.value, others[each.key]); };
    return names(*one.traits) == names(*other.traits) && one.outline.flips == other.outline.flips &&
           std::ranges::equal(one.outline.shape.corners, other.outline.shape.corners, is_near) &&
           properties.members().size() == others.members().size() &&
           std::ranges::all_of(properties.members(), is_in_other);
}

/// The first difference, such as `other tiles in the layer "Ground"`, or "".
std::string difference(const EditorLevel& level, const EditorLevel& exported) {
    const auto layers = hashes_of_layers(level), exported_layers = hashes_of_layers(exported);
    const auto [layer, exported_layer] = std::ranges::mismatch(layers, exported_layers);
    std::set<std::string> names;  // of two that differ, the earlier is the one that the other side lacks
    if (layer != layers.end()) names.insert(layer->first);
    if (exported_layer != exported_layers.end()) names.insert(exported_layer->first);
    if (!names.empty()) return "other tiles in the layer " + quote(*names.begin());

    const auto objects = objects_by_layer(level), exported_objects = objects_by_layer(exported);
    const auto [object, exported_object] = std::ranges::mismatch(
        objects, exported_objects,
        [&](const EditorObject* one, const EditorObject* other) { return are_alike(*one, *other, level.tile_size); });
    if (object != objects.end()) names.insert((*object)->traits->layer);
    if (exported_object != exported_objects.end()) names.insert((*exported_object)->traits->layer);
    return names.empty() ? "" : "other objects in the layer " + quote(*names.begin());
}

}  // namespace

void check_exports(const Document& map, const EditorLevel& level, const TiledContext& context) {
    const Rule rule = context.assets.legend->rule(rules::stale_export);
    if (rule.severity == Severity::off) return;
    for (const std::string& path : possible_exports(map, context.assets)) {
        const std::optional<EditorLevel> exported = read_export(path, context);
        const std::string differs = exported ? difference(level, *exported) : "";
        if (differs.empty()) continue;
        context.findings.add(rule, spot_in(level, level.top),
                             fmt::format("the export {} has {}; export the map again", quote(path), differs));
    }
}

}  // namespace mazekit::map
