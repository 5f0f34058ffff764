#include "mazekit/map/formats/tiled_screen.hpp"

#include <cmath>

namespace mazekit::map {

TiledScreen::TiledScreen(const Json& map, const TiledGrid& grid)
    : grid_(grid), is_isometric_(grid.orientation == "isometric"), is_staggered_(grid.is_staggered()) {
    const Corner tile = grid.tile;
    if (is_isometric_) {
        const double top = std::floor(map["height"].number() * tile.x / 2);
        from_tiles_ = {{tile.x / 2, tile.y / 2}, {-tile.x / 2, tile.y / 2}, {top, 0}};
        foot_ = {top - std::floor(tile.x / 2), tile.y};
    } else if (is_staggered_) {
        // Tiled rounds such a tile's sides down to even numbers.
        const Corner half{std::floor(tile.x / 2), std::floor(tile.y / 2)};
        const double side = grid.orientation == "hexagonal" ? map["hexsidelength"].number() : 0;
        const auto pitch = [&](double half_size) { return std::trunc(half_size - side / 2) + side; };
        const bool shifts_columns = grid.stagger.shifts_columns;
        const Corner step = shifts_columns ? Corner{pitch(half.x), 2 * half.y} : Corner{2 * half.x, pitch(half.y)};
        from_tiles_ = Transform::shift({half.x - step.x / 2, half.y - step.y / 2}) * Transform::scale(step);
        foot_ = {0, 2 * half.y};
        overhang_ = shifts_columns ? Corner{step.x - side, 0} : Corner{0, step.y - side};
        shift_ = shifts_columns ? Corner{0, half.y} : Corner{half.x, 0};
    } else {
        from_tiles_ = grid.shear() * Transform::scale(tile);
        foot_ = from_tiles_({0, 1});
        const std::string& order = map["renderorder"].text();
        direction_ = {order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1};
    }
}

Corner TiledScreen::foot_of(Point tile) const {
    const Corner step = from_tiles_.turned({static_cast<double>(tile.x), static_cast<double>(tile.y)});
    const Corner shift = is_shifted(tile) ? shift_ : Corner();
    return {foot_.x + step.x + shift.x, foot_.y + step.y + shift.y};
}

Corner TiledScreen::position_of(Corner written) const {
    if (is_isometric_) return from_tiles_({written.x / grid_.tile.y, written.y / grid_.tile.y});
    return grid_.shear()(written);
}

Box TiledScreen::area_of(const Box& tiles) const {
    Box area = from_tiles_(Shape::rectangle(tiles)).bounds();
    if (is_staggered_) {
        area = {area.x - from_tiles_.origin.x, area.y - from_tiles_.origin.y, area.width + overhang_.x,
                area.height + overhang_.y};
        if (tiles.height > 1) area.width += shift_.x;
        if (tiles.width > 1) area.height += shift_.y;
    }
    return {std::floor(area.x), std::floor(area.y), std::floor(area.width), std::floor(area.height)};
}

std::array<int, 3> TiledScreen::turn_of(Point tile) const {
    if (is_isometric_) return {tile.x + tile.y, 0, tile.x};
    return {tile.y * direction_.y, is_shifted(tile) ? 1 : 0, tile.x * direction_.x};
}

bool TiledScreen::is_shifted(Point tile) const {
    const int line = grid_.stagger.shifts_columns ? tile.x : tile.y;
    return is_staggered_ && (line % 2 == 0) == grid_.stagger.shifts_even;
}

}  // namespace mazekit::map
