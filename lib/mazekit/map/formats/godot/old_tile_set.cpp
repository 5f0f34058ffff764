#include "mazekit/map/formats/godot/old_tile_set.hpp"

#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map::godot {
namespace {

using OldTile = std::map<std::string_view, Value>;

/// What its `shapes` give the tile at that place in it.
TileSet::Tile collision_of(const std::vector<Value>& shapes, Corner place, Corner size, Loader& loader) {
    TileSet::Tile tile{{.is_one_way = true}};
    for (const Value& each : shapes) {
        if (each.kind() != Value::Kind::dictionary || each["autotile_coord"].vector() != place) continue;
        const Section* shape = loader.resource(each["shape"]);
        if (shape == nullptr || (*shape)["points"].points().size() < 3) continue;
        const Transform from_centre =
            Transform::shift({-size.x / 2, -size.y / 2}) * each["shape_transform"].transform();
        tile.collision.push_back(from_centre(Shape{(*shape)["points"].points()}));
        tile.traits.is_one_way &= each["one_way"].boolean();
    }
    tile.traits.collides = !tile.collision.empty();
    tile.traits.is_one_way &= tile.traits.collides;
    return tile;
}

void add_alternatives(const TileSet::Tile& tile, TileId id, TileSet& set) {
    for (id.alternative = 0; id.alternative < 8; ++id.alternative) {
        const Flips flips{(id.alternative & 1) != 0, (id.alternative & 2) != 0, (id.alternative & 4) != 0};
        for (Shape& shape : (set.tiles[id] = tile).collision) shape = Transform::of(flips)(shape);
    }
}

/// Gives the size of its tiles.
Corner add_source(OldTile& old, std::uint16_t source, Loader& loader, TileSet& set) {
    constexpr int autotile = 1, atlas = 2;
    constexpr double most_tiles = 4'096;
    const Spot spot = old.begin()->second.spot();
    const std::vector<Corner> region = old["region"].points();
    const Corner whole = region.size() == 2 ? region[1] : Corner();
    const int mode = old["tile_mode"].integer();
    const Corner size = mode == atlas ? old["autotile/tile_size"].vector({16, 16}) : whole;
    const double gap = old["autotile/spacing"].number();
    const Corner count = mode == atlas
                             ? Corner{std::floor(whole.x / (size.x + gap)), std::floor(whole.y / (size.y + gap))}
                             : Corner{1, 1};
    const bool fits =
        count.x <= most_tiles && count.y <= most_tiles && count.x * count.y + set.tiles.size() / 8.0 <= 16 * most_tiles;
    if (!fits) throw BadMap(spot, "the tile set has more than the limit of 65,536 tiles", rules::too_large);
    set.source_names[source] = old["name"].text();
    const std::vector<Value> shapes = old["shapes"].items();
    for (std::uint16_t y = 0; mode != autotile && y < count.y; ++y) {
        for (std::uint16_t x = 0; x < count.x; ++x) {
            TileSet::Tile tile = collision_of(shapes, {1.0 * x, 1.0 * y}, size, loader);
            tile.traits.tileset = set.source_names[source];
            tile.traits.tile = y * static_cast<std::uint32_t>(count.x) + x;
            add_alternatives(tile, {source, x, y}, set);
        }
    }
    return size;
}

}  // namespace

void add_old_tiles(const Section& resource, Loader& loader, TileSet& set) {
    std::map<int, OldTile> by_id;
    for (auto [key, value] : resource.entries) {
        if (const auto id = take_index(key, "")) by_id[*id][key] = value;
    }
    // The size that most tiles have becomes the cells'.
    std::map<std::pair<double, double>, std::size_t> sizes;
    std::size_t most = 0;
    for (auto& [id, old] : by_id) {
        const auto source = static_cast<std::uint16_t>(set.old_sources.size());
        set.old_sources[id] = source;
        const Corner size = add_source(old, source, loader, set);
        const bool is_usable = std::min(size.x, size.y) >= 1 && size.x + size.y < 1e9;
        if (!is_usable || ++sizes[{size.x, size.y}] <= most) continue;
        ++most;
        set.grid.size = size;
    }
}

}  // namespace mazekit::map::godot
