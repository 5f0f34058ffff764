#include "mazekit/map/formats/godot/grid.hpp"

#include <algorithm>

namespace mazekit::map::godot {
namespace {

using Layout = CellGrid::Layout;

/// Staggered columns are staggered rows, turned over. So all below is written for rows.
template <class Pair>
Pair as_rows(const CellGrid& grid, Pair pair) {
    return grid.shifts_columns ? Pair{pair.y, pair.x} : pair;
}

/// Takes a cell's number to its place, in tiles along a row and in rows. It is for the layouts that are not stacked.
Transform slant_of(const CellGrid& grid) {
    // For rows and then for columns: the places of the cells 1, 0 and 0, 1.
    constexpr std::array<std::array<Transform, 4>, 2> slants{
        {{{{{1, 0}, {0.5, 1}}, {{0.5, 1}, {0, 2}}, {{0.5, -1}, {0.5, 1}}, {{0.5, 1}, {-0.5, 1}}}},
         {{{{0, 2}, {0.5, 1}}, {{0.5, 1}, {1, 0}}, {{-0.5, 1}, {0.5, 1}}, {{0.5, 1}, {0.5, -1}}}}}};
    return slants[grid.shifts_columns ? 1 : 0][static_cast<int>(grid.layout) - static_cast<int>(Layout::stairs_right)];
}

bool is_stacked(const CellGrid& grid) {
    return grid.layout == Layout::stacked || grid.layout == Layout::stacked_offset;
}

/// How far along a row its tiles are shifted.
double shift_of(const CellGrid& grid, int row) { return (row % 2 == 0) == grid.stagger().shifts_even ? 0.5 : 0; }

Corner place_of(const CellGrid& grid, Point cell) {
    if (!is_stacked(grid)) return slant_of(grid)(Corner{1.0 * cell.x, 1.0 * cell.y});
    const Point along = as_rows(grid, cell);
    return {along.x + shift_of(grid, along.y), 1.0 * along.y};
}

/// How far apart rows are, in tiles.
double pitch_of(const CellGrid& grid) {
    if (grid.outline == CellGrid::Outline::isometric) return 0.5;
    return grid.outline == CellGrid::Outline::hexagon ? 0.75 : 1;
}

int floor_of(double number) { return static_cast<int>(std::clamp(std::floor(number), -1e8, 1e8)); }

}  // namespace

Corner CellGrid::centre(Point cell) const {
    Corner place{1.0 * cell.x, 1.0 * cell.y};
    if (outline != Outline::square) {
        const Corner along = place_of(*this, cell);
        place = as_rows(*this, Corner{along.x, along.y * pitch_of(*this)});
    }
    return {(place.x + 0.5) * size.x, (place.y + 0.5) * size.y};
}

Tiling CellGrid::tiling() const {
    if (outline == Outline::square) return Tiling::square;
    if (outline != Outline::isometric) return Tiling::hexagonal;
    return layout == Layout::diamond_right || layout == Layout::diamond_down ? Tiling::square : Tiling::staggered;
}

Point CellGrid::tile_of(Point cell) const {
    if (tiling() == Tiling::square) return cell;
    const Corner place = place_of(*this, cell);
    return as_rows(*this, Point{floor_of(place.x), floor_of(place.y)});
}

Point CellGrid::cell_of(Point tile) const {
    if (tiling() == Tiling::square || is_stacked(*this)) return tile;
    const Point along = as_rows(*this, tile);
    const Corner cell = slant_of(*this).inverse()(Corner{along.x + shift_of(*this, along.y), 1.0 * along.y});
    return {floor_of(cell.x + 0.5), floor_of(cell.y + 0.5)};
}

Transform CellGrid::to_tiles() const {
    const Corner first = centre({0, 0});
    const auto step_to = [&](Point cell) { return Corner{centre(cell).x - first.x, centre(cell).y - first.y}; };
    Transform from_middles{step_to({1, 0}), step_to({0, 1}), first};
    if (tiling() != Tiling::square) {
        const Corner pitch = as_rows(*this, Corner{1, pitch_of(*this)});
        const Corner middle = as_rows(*this, Corner{0.75, 0.5});  // half way between a shifted row's and another's
        from_middles = Transform::scale(size) * Transform::shift(middle) * Transform::scale(pitch);
    }
    return Transform::shift({0.5, 0.5}) * from_middles.inverse();
}

Point CellGrid::tile_at(Corner pixel) const {
    const Corner near = to_tiles()(pixel);
    const Point guess{floor_of(near.x), floor_of(near.y)};
    if (tiling() == Tiling::square) return guess;
    // A tile is all that is nearer to its centre than to any other's, by the measure of its own outline.
    const auto distance = [&](Point tile) {
        const Corner middle = centre(cell_of(tile));
        const Corner away =
            as_rows(*this, Corner{std::abs(pixel.x - middle.x) / size.x, std::abs(pixel.y - middle.y) / size.y});
        if (outline == Outline::isometric) return away.x + away.y;
        return std::max(away.x, outline == Outline::hexagon ? away.y + away.x / 2 : away.y);
    };
    Point best = guess;
    for (int y = guess.y - 1; y <= guess.y + 1; ++y) {
        for (int x = guess.x - 1; x <= guess.x + 1; ++x) {
            if (distance({x, y}) < distance(best)) best = {x, y};
        }
    }
    return best;
}

}  // namespace mazekit::map::godot
