#include "mazekit/map/formats/godot/frame.hpp"

namespace mazekit::map::godot {
namespace {

std::size_t count_colliding(const TileLayer& layer) {
    if (!layer.collides) return 0;
    return std::ranges::count_if(layer.cells, [&](const Cell& cell) {
        const auto tile = layer.tile_set->tiles.find(cell.tile);
        return tile != layer.tile_set->tiles.end() && tile->second.traits.collides;
    });
}

}  // namespace

Corner tidied(Corner tiles) {
    const auto tidy = [](double number) {
        constexpr double parts = 1024, most_error = 1e-5;  // Godot keeps about six digits
        const double nearest = std::round(number * parts) / parts;
        return std::abs(number - nearest) < most_error ? nearest : number;
    };
    return {tidy(tiles.x), tidy(tiles.y)};
}

Shape tidied(Shape shape) {
    for (Corner& corner : shape.corners) corner = tidied(corner);
    return shape;
}

Frame::Frame(const std::vector<TileLayer>& layers) {
    std::pair<std::size_t, std::size_t> most;
    for (const TileLayer& layer : layers) {
        const Transform& own = layer.node->transform;
        const std::pair weight(layers.size() > 1 ? count_colliding(layer) : 0, layer.cells.size());
        if (weight <= most || std::abs(own.determinant()) < 1e-6) continue;
        most = weight;
        grid_ = layer.tile_set->grid;
        const Corner scale{std::hypot(own.x.x, own.x.y), std::hypot(own.y.x, own.y.y)};
        to_scene_ = Transform::shift(own.origin) * Transform::scale(scale);
    }
    to_tiles_ = grid_.to_tiles() * to_scene_.inverse();
}

void Frame::describe(LevelInfo& level) const {
    level.tiling = grid_.tiling();
    level.stagger = grid_.stagger();
    level.tile_size = to_scene_.turned(grid_.size);
    // As in Tiled, an isometric level is measured in tile heights both ways.
    if (grid_.outline == CellGrid::Outline::isometric && level.tiling == Tiling::square)
        level.tile_size.x = level.tile_size.y;
    if (level.tiling != Tiling::square) level.renumber = [grid = grid_](Point tile) { return grid.cell_of(tile); };
}

Shape Frame::in_tiles(const Shape& shape) const {
    const Box box = to_scene_.inverse()(shape).bounds();
    if (grid_.tiling() != Tiling::square && box.width <= grid_.size.x + 1 && box.height <= grid_.size.y + 1) {
        const Point tile = grid_.tile_at({box.x + box.width / 2, box.y + box.height / 2});
        return Shape::rectangle({1.0 * tile.x, 1.0 * tile.y});
    }
    return tidied(to_tiles_(shape));
}

Transform Frame::from_tiles() const {
    if (grid_.tiling() == Tiling::square) return to_tiles_.inverse();
    // `to_tiles_` is for a row half way between a shifted one and another.
    return to_tiles_.inverse() * Transform::shift(grid_.shifts_columns ? Corner{0, -0.25} : Corner{-0.25, 0});
}

std::optional<Corner> Frame::shift_of(const TileLayer& layer) const {
    const CellGrid& own = layer.tile_set->grid;
    const Transform between = to_tiles_ * layer.node->transform * own.to_tiles().inverse();
    if (tidied(between.x) != Corner{1, 0} || tidied(between.y) != Corner{0, 1}) return std::nullopt;
    const Corner shift = tidied(between.origin);
    const bool are_square = own.tiling() == Tiling::square && grid_.tiling() == Tiling::square;
    return are_square || (own == grid_ && shift == Corner()) ? std::optional(shift) : std::nullopt;
}

}  // namespace mazekit::map::godot
