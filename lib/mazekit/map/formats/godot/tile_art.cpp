#include "mazekit/map/formats/godot/tile_art.hpp"

#include <fmt/format.h>

namespace mazekit::map::godot {
namespace {

/// A section's properties, of which an atlas may have many thousands.
class Lines {
public:
    explicit Lines(const Section& section) {
        for (const auto& [key, value] : section.entries) values_[key] = value;
    }

    Value operator[](std::string_view key) const {
        const auto found = values_.find(key);
        return found != values_.end() ? found->second : Value();
    }

private:
    std::map<std::string_view, Value> values_;
};

TileArt atlas_tile_art(const Lines& atlas, TileId id, Canvas& canvas) {
    const std::string prefix = fmt::format("{}:{}/{}/", id.x, id.y, id.alternative);
    const auto own = [&](const char* key) { return atlas[prefix + key]; };
    const Corner margins = atlas["margins"].vector();
    const Corner gap = atlas["separation"].vector();
    const Corner tile = atlas["texture_region_size"].vector({16, 16});
    const Corner pitch{tile.x + gap.x, tile.y + gap.y};
    const Corner span = atlas[fmt::format("{}:{}/size_in_atlas", id.x, id.y)].vector({1, 1});
    const Corner size{span.x * pitch.x - gap.x, span.y * pitch.y - gap.y};
    const Corner origin = own("texture_origin").vector(own("texture_offset").vector());  // as betas of 4.0 named it
    const Flips flips{own("flip_h").boolean(), own("flip_v").boolean(), own("transpose").boolean()};
    return {.texture = &canvas.texture(atlas["texture"]),
            .region = {margins.x + id.x * pitch.x, margins.y + id.y * pitch.y, size.x, size.y},
            .place = Transform::shift({-origin.x, -origin.y}) * centred_and_flipped(size, flips),
            .tint = Tint::of(own("modulate")),
            .z_index = own("z_index").integer(),
            .y_sort_origin = own("y_sort_origin").number()};
}

/// `number` is the id that Godot 3 gave it.
TileArt old_tile_art(const Lines& resource, int number, TileId id, Canvas& canvas) {
    constexpr int atlas = 2;
    const auto own = [&](const char* key) { return resource[fmt::format("{}/{}", number, key)]; };
    Box region = own("region").rectangle();
    if (own("tile_mode").integer() == atlas) {
        const Corner size = own("autotile/tile_size").vector({16, 16});
        const double gap = own("autotile/spacing").number();
        region = {region.x + id.x * (size.x + gap), region.y + id.y * (size.y + gap), size.x, size.y};
    }
    const Flips flips{(id.alternative & 1) != 0, (id.alternative & 2) != 0, (id.alternative & 4) != 0};
    return {.texture = &canvas.texture(own("texture")),
            .region = region,
            .place = centred_and_flipped({region.width, region.height}, flips),
            .tint = Tint::of(own("modulate")),
            .z_index = own("z_index").integer()};
}

}  // namespace

std::map<TileId, TileArt> read_tile_art(const TileSet& set, Canvas& canvas) {
    const Lines resource(*set.resource);
    std::map<int, int> old_numbers;  // by source
    for (const auto& [number, source] : set.old_sources) old_numbers[source] = number;
    std::map<int, Lines> atlases;
    for (const auto& [source, atlas] : set.atlases) atlases.emplace(source, *atlas);

    std::map<TileId, TileArt> all;
    for (const auto& [id, tile] : set.tiles) {
        if (!tile.is_in_image) continue;
        all[id] = atlases.empty() ? old_tile_art(resource, old_numbers[id.source], id, canvas)
                                  : atlas_tile_art(atlases.at(id.source), id, canvas);
    }
    return all;
}

}  // namespace mazekit::map::godot
