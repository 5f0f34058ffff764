#include "mazekit/map/formats/tileset.hpp"

#include <cmath>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/tiled_objects.hpp"
#include "mazekit/map/formats/tiled_xml.hpp"

namespace mazekit::map {
namespace {

/// Tiled cuts up the image as it is today, which may have grown or shrunk since the tileset was saved.
void count_tiles(const Document& document, const Json& root, Assets& assets, Tileset& tileset) {
    const double margin = number_at(document, root, "margin", 0), spacing = number_at(document, root, "spacing", 0);
    const auto tiles_in = [&](double width, double height) {
        const auto along = [&](double whole, double each) {
            return std::max(std::floor((whole - margin + spacing) / std::max(each + spacing, 1.0)), 0.0);
        };
        const double tiles = along(width, tileset.plain.size.x) * along(height, tileset.plain.size.y);
        return static_cast<std::uint32_t>(std::min<double>(tiles, tile_number_bits));
    };
    std::uint32_t count = integer_at(document, root, "tilecount", 0, 0);
    if (count == 0)
        count = tiles_in(number_at(document, root, "imagewidth", 0), number_at(document, root, "imageheight", 0));
    if (const auto today = assets.image_size(path_in(folder_of(document.path()), root["image"].text()))) {
        tileset.count_in_image = tiles_in(today->width, today->height);
        count = std::max(count, tileset.count_in_image);
    }
    tileset.count = count == 0 ? tile_number_bits : std::min(count, tile_number_bits);
}

/// Before Tiled 1.2, JSON listed tiles by id, with their properties apart.
Json::Array listed_tiles(const Document& document, const Json& tileset) {
    if (!tileset["tiles"].is_object() && !tileset.has("tileproperties")) return list_at(document, tileset, "tiles");
    std::map<std::string, Json> by_id;
    for (const auto& [id, tile] : tileset["tiles"].members()) by_id[id] = tile;
    for (const auto& [id, values] : tileset["tileproperties"].members())
        by_id[id].set("properties", values).set("propertytypes", tileset["tilepropertytypes"][id]);
    Json::Array tiles;
    for (auto& [id, tile] : by_id) tiles.push_back(tile.set("id", parse_number(id).value_or(-1)));
    return tiles;
}

std::shared_ptr<const Tileset> read_tileset(const Document& document, const Json& root, const TiledContext& context) {
    auto tileset = std::make_shared<Tileset>();
    TiledProperties properties = context.properties_in(document);
    properties.read(root);
    const std::string& name = root["name"].text();
    tileset->alignment = root["objectalignment"].text();
    tileset->offset = {number_at(document, root["tileoffset"], "x", 0),
                       number_at(document, root["tileoffset"], "y", 0)};
    tileset->fits_grid = root["tilerendersize"].text() == "grid";
    tileset->keeps_aspect = root["fillmode"].text() == "preserve-aspect-fit";
    tileset->plain = {std::make_shared<Traits>(Traits{.tileset = name}),
                      {number_at(document, root, "tilewidth"), number_at(document, root, "tileheight")}};
    context.assets.check(document.at(root["image"]), root["image"].text(), "image", context.findings);

    std::map<std::string, TraitsPtr> distinct;
    bool is_collection = false;
    for (const Json& tile : listed_tiles(document, root)) {
        is_collection |= tile.has("image");
        context.assets.check(document.at(tile["image"]), tile["image"].text(), "image", context.findings);
        const Json own = properties.read(tile);
        const Json::Array& shapes = tile["objectgroup"]["objects"].items();
        Traits traits{.tileset = name, .class_name = class_of(tile), .collides = !shapes.empty()};
        traits.properties = context.classes.with_defaults(traits.class_name, own);
        // Tiles that are alike share their traits, so that a legend is asked about them once.
        const bool is_flat = std::ranges::none_of(
            own.members(), [](const Json::Member& each) { return each.value.is_object() || each.value.is_array(); });
        TraitsPtr& shared =
            distinct[to_text(Json::array({traits.class_name, traits.collides, is_flat ? own : tile["id"]}))];
        if (!shared) shared = std::make_shared<Traits>(std::move(traits));
        const auto side = [&](const std::string& key, double usual) {
            return tile[key].number(tile["image" + key].number(usual));
        };
        tileset->listed[integer_at(document, tile, "id", 0)] = {
            shared,
            {side("width", tileset->plain.size.x), side("height", tileset->plain.size.y)},
            read_collision(shapes, properties),
            own};
    }
    if (root.has("image")) {
        count_tiles(document, root, context.assets, *tileset);
    } else if (!is_collection) {
        tileset->count = integer_at(document, root, "tilecount", 0, 0);
    }
    if (context.assets.wants_art) {
        tileset->written = Json(root).set("tiles", listed_tiles(document, root));
        tileset->folder = folder_of(document.path());
    }
    tileset->has_paths = properties.has_paths || context.classes.has_paths;
    return tileset;
}

}  // namespace

const Tileset::Entry* Tileset::find(std::uint32_t id) const {
    if (const auto found = listed.find(id); found != listed.end()) return &found->second;
    return id < count ? &plain : nullptr;
}

std::shared_ptr<const Tileset> load_tileset(const std::string& path, const TiledContext& context) {
    const auto load = [&] {
        std::shared_ptr<const Tileset> tileset;
        const SourcePtr source = read_source(path, context.findings);
        if (source) {
            try_reading(context.findings, [&] {
                const Document document = parse_tiled(source, "tileset");
                tileset = read_tileset(document, document.root, context);
            });
        }
        return tileset;
    };
    const std::string key = path + '\n' + context.classes.path;
    auto shared = context.assets.once<Tileset>(key, load);
    if (!shared || !shared->has_paths) return shared;
    return context.assets.once<Tileset>(key + '\n' + context.classes.folder, load);
}

bool Tilesets::add(const Document& document, const Json& entry, const TiledContext& context) {
    std::shared_ptr<const Tileset>& tileset = by_first_number_[integer_at(document, entry, "firstgid", 1)];
    const std::string& written = entry["source"].text();
    if (written.empty()) {
        tileset = read_tileset(document, entry, context);
    } else if (written.starts_with(":/") || written.starts_with("qrc:")) {
        // It is built into Tiled.
        tileset = std::make_shared<Tileset>(Tileset{.count = tile_number_bits, .plain = {std::make_shared<Traits>()}});
    } else if (const auto path = context.assets.find(document.at(entry), written, "tileset", context.findings)) {
        tileset = load_tileset(*path, context);
    }
    return tileset != nullptr;
}

Tilesets::Found Tilesets::find(std::uint32_t number) const {
    auto holder = by_first_number_.upper_bound(number);
    if (holder == by_first_number_.begin()) return {};
    const auto& [first, tileset] = *--holder;
    // One that could not be read has been reported, and might have had any tile.
    static const Tileset unread{.count = tile_number_bits, .plain = {std::make_shared<Traits>()}};
    const Tileset& known = tileset ? *tileset : unread;
    return {&known, known.find(number - first), number - first};
}

std::uint32_t Tilesets::last_without_a_gap() const {
    std::uint32_t last = 0;
    for (const auto& [first, tileset] : by_first_number_) {
        if (first > last + 1) break;
        last = first - 1 + (tileset ? std::min(tileset->count, tileset->count_in_image) : 0);
    }
    return last;
}

}  // namespace mazekit::map
