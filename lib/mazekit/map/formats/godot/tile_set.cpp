#include "mazekit/map/formats/godot/tile_set.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/godot/old_tile_set.hpp"
#include "mazekit/map/formats/godot/properties.hpp"
#include "mazekit/map/formats/godot/texture.hpp"
#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map::godot {
namespace {

/// What custom data of one of Godot's types holds until it is set.
Json unset_value(int type) {
    const std::map<int, Json> by_type{{1, false}, {2, 0}, {3, 0}, {4, ""}, {21, ""}};
    return by_type.contains(type) ? by_type.at(type) : Json();
}

CellGrid read_grid(const Section& resource) {
    const auto choice = [&](std::string_view key, int count) {
        const int number = resource[key].integer();
        if (number < 0 || number >= count) resource[key].refuse(fmt::format("from 0 to {}", count - 1));
        return number;
    };
    CellGrid grid{.size = resource["tile_size"].vector({16, 16})};
    const bool is_sized = std::min(grid.size.x, grid.size.y) >= 1 && grid.size.x + grid.size.y < 1e9;
    if (!is_sized) resource["tile_size"].refuse("a size of at least 1 by 1");
    grid.outline = static_cast<CellGrid::Outline>(choice("tile_shape", 4));
    if (grid.outline == CellGrid::Outline::square) return grid;
    grid.layout = static_cast<CellGrid::Layout>(choice("tile_layout", 6));
    grid.shifts_columns = choice("tile_offset_axis", 2) == 1;
    return grid;
}

/// How many tiles across and down an atlas's image has room for.
Corner room_in(const Section& atlas, Corner image) {
    const Corner margins = atlas["margins"].vector(), gap = atlas["separation"].vector();
    const Corner tile = atlas["texture_region_size"].vector({16, 16});
    const bool is_sized = tile.x + gap.x >= 1 && tile.y + gap.y >= 1;
    if (!is_sized) throw BadMap(atlas.spot, "this atlas's tiles have no size");
    return {std::floor((image.x - margins.x + gap.x) / (tile.x + gap.x)),
            std::floor((image.y - margins.y + gap.y) / (tile.y + gap.y))};
}

class TileSetReader {
public:
    TileSetReader(const Section& resource, Loader& loader) : resource_(resource), loader_(loader) {}

    TileSet read() {
        set_.resource = &resource_;
        set_.grid = read_grid(resource_);
        for (auto [key, value] : resource_.entries) {
            if (const auto layer = take_index(key, "custom_data_layer_")) {
                if (key == "name") custom_data_[*layer].key = value.text();
                if (key == "type") custom_data_[*layer].value = unset_value(value.integer());
            } else if (const auto terrain_set = take_index(key, "terrain_set_")) {
                const auto terrain = take_index(key, "terrain_");
                if (terrain && key == "name") terrains_[{*terrain_set, *terrain}] = value.text();
            }
        }
        for (const auto& [layer, unset] : custom_data_) unset_data_.set(unset.key, unset.value);
        for (auto [key, value] : resource_.entries) {
            const auto id = take_index(key, "sources/");
            const Section* source = id ? loader_.resource(value) : nullptr;
            if (source == nullptr) continue;
            if (loader_.type_of(value) == "TileSetAtlasSource") {
                add_atlas(*id, *source);
            } else {
                add_scenes(*id, *source);
            }
        }
        if (set_.source_names.empty()) add_old_tiles(resource_, loader_, set_);
        return std::move(set_);
    }

private:
    /// What the lines of one tile have said.
    struct Written {
        struct Polygon {
            std::vector<Corner> points;
            bool is_one_way = false;
        };

        Json data;
        std::pair<int, int> terrain{-1, -1};
        std::map<std::pair<int, int>, Polygon> polygons;  ///< by physics layer and number
    };

    void add_scenes(int id, const Section& source) {
        set_.source_names[id] = source["resource_name"].text();
        for (auto [key, value] : source.entries) {
            const auto scene = take_index(key, "scenes/");
            if (scene && key == "scene")
                set_.scenes[{static_cast<std::uint16_t>(id), 0, 0, static_cast<std::uint16_t>(*scene)}] = value;
        }
    }

    void add_atlas(int id, const Section& atlas) {
        set_.atlases[static_cast<std::uint16_t>(id)] = &atlas;
        std::map<TileId, Written> tiles;
        int columns_used = 0;
        for (auto [key, value] : atlas.entries) {
            // Such as 3:1/0/terrain, for the first alternative of the tile at 3, 1.
            const auto x = parse_integer<std::uint16_t>(take_until(key, ':'));
            const auto y = parse_integer<std::uint16_t>(take_until(key, '/'));
            const auto alternative = parse_integer<std::uint16_t>(take_until(key, '/'));
            if (!x || !y || !alternative) continue;
            const TileId tile{static_cast<std::uint16_t>(id), *x, *y, *alternative};
            add_line(tiles.try_emplace(tile, Written{unset_data_}).first->second, key, value);
            columns_used = std::max(columns_used, *x + 1);
        }

        const Texture texture = read_texture(atlas["texture"], loader_);
        const std::string own_name = atlas["resource_name"].text();
        const std::string& name = set_.source_names[id] = own_name.empty() ? stem_of(texture.path) : own_name;
        const Corner room = texture.size ? room_in(atlas, *texture.size) : Corner{1.0 * columns_used, INFINITY};
        const auto columns = static_cast<std::uint32_t>(room.x >= 1 && room.x < 1e5 ? room.x : columns_used);
        for (const auto& [tile_id, written] : tiles) {
            TileSet::Tile& tile = set_.tiles[tile_id] = tile_from(written);
            tile.traits.tileset = name;
            tile.traits.tile = tile_id.y * columns + tile_id.x;
            tile.is_in_image = tile_id.x < room.x && tile_id.y < room.y;
        }
    }

    void add_line(Written& tile, std::string_view key, const Value& value) {
        if (key == "terrain_set") {
            tile.terrain.first = value.integer();
        } else if (key == "terrain") {
            tile.terrain.second = value.integer();
        } else if (const auto layer = take_index(key, "custom_data_")) {
            if (custom_data_.contains(*layer)) tile.data.set(custom_data_[*layer].key, as_property(value, loader_));
        } else if (const auto physics = take_index(key, "physics_layer_")) {
            const auto polygon = take_index(key, "polygon_");
            if (polygon && key == "points") tile.polygons[{*physics, *polygon}].points = value.points();
            if (polygon && key == "one_way") tile.polygons[{*physics, *polygon}].is_one_way = value.boolean();
        }
    }

    TileSet::Tile tile_from(const Written& written) {
        TileSet::Tile tile{{.properties = written.data}};
        if (terrains_.contains(written.terrain)) tile.traits.class_name = terrains_[written.terrain];
        bool has_solid_polygon = false;
        std::uint32_t collision_layers = 0;
        for (const auto& [place, polygon] : written.polygons) {
            if (polygon.points.size() < 3) continue;
            tile.collision.push_back({polygon.points});
            has_solid_polygon |= !polygon.is_one_way;
            collision_layers |= layers_of(place.first);
        }
        tile.traits.collides = !tile.collision.empty();
        tile.traits.is_one_way = tile.traits.collides && !has_solid_polygon;
        // As for a body, which has the property only where it is not 1.
        if (tile.traits.collides && collision_layers != 1 && !written.data.has("collision_layer"))
            tile.traits.properties.set("collision_layer", collision_layers);
        return tile;
    }

    std::uint32_t layers_of(int physics_layer) {
        const auto [known, is_new] = collision_layers_.try_emplace(physics_layer);
        if (is_new) {
            const double bits = resource_[fmt::format("physics_layer_{}/collision_layer", physics_layer)].number(1);
            known->second = bits >= 0 && bits <= UINT32_MAX ? static_cast<std::uint32_t>(bits) : 1;
        }
        return known->second;
    }

    const Section& resource_;
    Loader& loader_;
    TileSet set_;
    std::map<int, Json::Member> custom_data_;  ///< by layer: its name, and what it holds until it is set
    Json unset_data_;
    std::map<std::pair<int, int>, std::string> terrains_;  ///< by set and number
    std::map<int, std::uint32_t> collision_layers_;        ///< by physics layer
};

}  // namespace

std::string TileSet::problem_with(TileId id) const {
    const auto tile = tiles.find(id);
    if (tile != tiles.end() ? tile->second.is_in_image : scenes.contains(id)) return "";
    const std::string_view cure = "erase it wherever it is used, or restore";
    const auto name = source_names.find(id.source);
    if (name == source_names.end())
        return fmt::format("this tile is from source {}, which the tile set lacks; {} the source", id.source, cure);
    const std::string source = name->second.empty() ? fmt::format("source {}", id.source) : quote(name->second);
    const std::string which = fmt::format("tile {}:{}{}", id.x, id.y,
                                          id.alternative != 0 ? fmt::format(", alternative {},", id.alternative) : "");
    if (tile != tiles.end()) return fmt::format("{} of {} lies outside its image; {} the image", which, source, cure);
    return fmt::format("{} is no longer in {}; {} it in the tile set", which, source, cure);
}

TileSetPtr load_tile_set(const Value& use, Loader& loader) {
    const Section* resource = loader.resource(use);
    if (resource == nullptr) return nullptr;
    if (loader.type_of(use) != "TileSet") use.refuse("a TileSet");
    // It points into its file, so only one whose file is kept can be shared.
    if (use.type() != "ExtResource") return std::make_shared<TileSet>(TileSetReader(*resource, loader).read());
    TileSetPtr set = loader.assets.once<TileSet>(resource->spot.source->path, [&] {
        TileSetPtr read;
        Loader own{loader.project, loader.assets, loader.findings};
        try_reading(own.findings, [&] { read = std::make_shared<TileSet>(TileSetReader(*resource, own).read()); });
        return own.is_whole ? read : nullptr;
    });
    loader.is_whole &= set != nullptr;
    return set;
}

}  // namespace mazekit::map::godot
