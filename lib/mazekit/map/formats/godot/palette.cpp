#include "mazekit/map/formats/godot/palette.hpp"

#include "mazekit/core/ranges.hpp"
#include "mazekit/map/formats/godot/frame.hpp"

namespace mazekit::map::godot {
namespace {

Shape outline_of(const CellGrid& grid) {
    const Corner half{grid.size.x / 2, grid.size.y / 2};
    if (grid.outline == CellGrid::Outline::isometric) return {{{0, -half.y}, {half.x, 0}, {0, half.y}, {-half.x, 0}}};
    return Shape::rectangle({-half.x, -half.y, grid.size.x, grid.size.y});
}

}  // namespace

Palette::Palette(const TileLayer& layer)
    : tile_set_(layer.tile_set),
      name_(layer.name),
      is_visible_(layer.is_enabled && layer.node->is_visible),
      collides_(layer.is_enabled && layer.collides) {}

std::uint32_t Palette::number_of(const Cell& cell) {
    const Flips flips = cell.flips;
    const auto [known, is_new] =
        numbers_.try_emplace({cell.tile, flips.horizontal, flips.vertical, flips.diagonal}, entries_.size() + 1);
    if (!is_new) return known->second;
    Entry& entry = entries_.emplace_back(Entry{.flips = flips, .shapes = {outline_of(tile_set_->grid)}});
    const auto tile = tile_set_->tiles.find(cell.tile);
    if (tile == tile_set_->tiles.end()) return known->second;

    Traits traits = tile->second.traits;
    // Sources are told by their order among those of one name, since their ids can be changed.
    const auto& names = tile_set_->source_names;
    const auto earlier = std::count_if(names.begin(), names.find(cell.tile.source),
                                       [&](const auto& source) { return source.second == traits.tileset; });
    entry.variant = static_cast<std::uint32_t>(earlier) << 16 | cell.tile.alternative;
    traits.layer = name_;
    traits.is_visible = is_visible_;
    traits.collides &= collides_;
    traits.is_one_way &= collides_;
    if (traits.collides)
        entry.shapes = collect(tile->second.collision, [&](const Shape& shape) { return Transform::of(flips)(shape); });
    entry.traits = std::make_shared<Traits>(std::move(traits));
    return known->second;
}

TileKind Palette::kind_of(std::uint32_t number) const {
    const Entry& own = entry(number);
    return {own.traits.get(), own.traits ? *own.traits->tile : 0, own.flips, own.variant};
}

std::vector<Shape> Palette::in_tiles(std::uint32_t number, Corner at) const {
    const CellGrid& grid = tile_set_->grid;
    if (grid.tiling() != Tiling::square) return {Shape::rectangle({at.x, at.y})};
    const Transform to_tiles = Transform::shift(at) * grid.to_tiles() * Transform::shift(grid.centre({0, 0}));
    return collect(entry(number).shapes, [&](const Shape& shape) { return tidied(to_tiles(shape)); });
}

}  // namespace mazekit::map::godot
