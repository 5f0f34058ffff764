#include "mazekit/map/model/shapes.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>

namespace mazekit::map {
namespace {

/// Numbers of tiles along one axis, both included.
struct Run {
    int first;
    int last;

    [[nodiscard]] Run within(Run other) const { return {std::max(first, other.first), std::min(last, other.last)}; }
    [[nodiscard]] std::size_t size() const { return first <= last ? std::size_t(last - first) + 1 : 0; }
};

int whole(double number) { return static_cast<int>(std::clamp(number, -1e9, 1e9)); }

/// The tiles whose centres are from `low` up to, but not at, `high`.
Run centres_in(double low, double high) { return {whole(std::ceil(low - 0.5)), whole(std::ceil(high - 0.5)) - 1}; }

/// The tiles that a stretch reaches into. One of no length is in the tile that starts there.
Run crossed_by(double low, double high) {
    const int first = whole(std::floor(low));
    return {first, std::max(first, whole(std::ceil(high)) - 1)};
}

/// Calls `visit` with the upper and lower end of each side.
template <class Visit>
void each_side(const Shape& shape, Visit visit) {
    const std::size_t count = shape.corners.size();
    for (std::size_t i = 0; i < (shape.is_closed || count == 1 ? count : count - 1); ++i) {
        const Corner a = shape.corners[i], b = shape.corners[(i + 1) % count];
        visit(a.y <= b.y ? a : b, a.y <= b.y ? b : a);
    }
}

double x_at(Corner top, Corner bottom, double y) {
    return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
}

void add_run(int y, Run run, int width, std::vector<Tile>& tiles) {
    run = run.within({0, width - 1});
    for (int x = run.first; x <= run.last; ++x) tiles.push_back(y * width + x);
}

/// Where the sides cross each row's line of centres, as the row and an x. In reading order.
std::vector<std::pair<int, double>> crossings_of(const Shape& shape, Run all_rows) {
    std::vector<std::pair<int, double>> crossings;
    each_side(shape, [&](Corner top, Corner bottom) {
        const Run rows = centres_in(top.y, bottom.y).within(all_rows);
        for (int y = rows.first; y <= rows.last; ++y) crossings.emplace_back(y, x_at(top, bottom, y + 0.5));
    });
    std::ranges::sort(crossings);
    return crossings;
}

/// Says whether any centre is inside, even one just off the grid.
bool add_inside(const Shape& shape, int width, int height, std::vector<Tile>& tiles) {
    const auto crossings = crossings_of(shape, {-1, height});
    assert(crossings.size() % 2 == 0);
    bool has_centre = false;
    for (std::size_t i = 0; i < crossings.size(); i += 2) {
        const auto [y, enters] = crossings[i];
        const Run run = centres_in(enters, crossings[i + 1].second);
        has_centre |= run.size() > 0;
        if (y >= 0 && y < height) add_run(y, run, width, tiles);
    }
    return has_centre;
}

void add_crossed(const Shape& shape, int width, int height, std::vector<Tile>& tiles) {
    // A side that lies along a line of the grid belongs to the tile on the shape's side of it.
    const Box box = shape.bounds();
    const Run all_columns = crossed_by(box.x, box.x + box.width);
    const Run all_rows = crossed_by(box.y, box.y + box.height).within({0, height - 1});
    each_side(shape, [&](Corner top, Corner bottom) {
        const Run rows = crossed_by(top.y, bottom.y).within(all_rows);
        for (int y = rows.first; y <= rows.last; ++y) {
            const double from = top.y >= y ? top.x : x_at(top, bottom, y);
            const double to = bottom.y <= y + 1 ? bottom.x : x_at(top, bottom, y + 1);
            add_run(y, crossed_by(std::min(from, to), std::max(from, to)).within(all_columns), width, tiles);
        }
    });
}

/// The tiles from which a step to the right crosses the shape, though neither end of that step is inside it.
std::vector<Point> crossing_rightwards(const Shape& shape, Run rows) {
    const auto crossings = crossings_of(shape, rows);
    const auto tile_before = [&](std::size_t i) {
        return Point{whole(std::ceil(crossings[i].second - 0.5)) - 1, crossings[i].first};
    };
    std::vector<Point> tiles;
    for (std::size_t first = 0, end = 0; first < crossings.size(); first = end) {
        while (end < crossings.size() && tile_before(end) == tile_before(first)) ++end;
        // A closed shape's crossings go in and out by turns.
        if (!shape.is_closed || (first % 2 == 0 && end % 2 == 0)) tiles.push_back(tile_before(first));
    }
    return tiles;
}

}  // namespace

Shape Shape::rectangle(const Box& box) {
    const double right = box.x + box.width, bottom = box.y + box.height;
    return {{{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}}};
}

Shape Shape::oval(const Box& box, bool as_capsule) {
    constexpr int sides_a_quarter = 32;
    const double shorter = std::min(box.width, box.height);
    const double radius_x = (as_capsule ? shorter : box.width) / 2, radius_y = (as_capsule ? shorter : box.height) / 2;
    const double left = box.x + radius_x, right = box.x + box.width - radius_x;
    const double top = box.y + radius_y, bottom = box.y + box.height - radius_y;
    const std::array<Corner, 4> centres{{{right, bottom}, {left, bottom}, {left, top}, {right, top}}};
    Shape shape;
    for (int quarter = 0; quarter < 4; ++quarter) {
        for (int side = 0; side <= sides_a_quarter; ++side) {
            const double angle = (quarter + static_cast<double>(side) / sides_a_quarter) * std::numbers::pi / 2;
            shape.corners.push_back(
                {centres[quarter].x + radius_x * std::cos(angle), centres[quarter].y + radius_y * std::sin(angle)});
        }
    }
    return shape;
}

Shape Shape::moved(Corner by) const {
    Shape other = *this;
    for (Corner& corner : other.corners) corner = {corner.x + by.x, corner.y + by.y};
    return other;
}

bool Shape::is_tile(Point tile) const {
    const double x = tile.x, y = tile.y;
    const std::array<Corner, 4> square{{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}};
    if (!is_closed || !std::ranges::is_permutation(corners, square)) return false;
    return corners[0].x != corners[2].x && corners[0].y != corners[2].y;  // or else its sides cross
}

Box Shape::bounds() const {
    assert(!corners.empty());
    const auto [left, right] = std::ranges::minmax(corners, {}, &Corner::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Corner::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

Point Shape::middle() const {
    const Box box = bounds();
    return {whole(std::floor(box.x + box.width / 2)), whole(std::floor(box.y + box.height / 2))};
}

Corner Shape::feet() const {
    const Box box = bounds();
    return {box.x + box.width / 2, box.y + box.height};
}

std::size_t Shape::cost(int width, int height) const {
    const auto columns = [&](double a, double b) {
        return crossed_by(std::min(a, b), std::max(a, b)).within({0, width}).size();
    };
    const auto rows = [&](double top, double bottom) { return crossed_by(top, bottom).within({-1, height}).size(); };
    const Box box = bounds();
    const std::size_t area = is_closed ? columns(box.x, box.x + box.width) * rows(box.y, box.y + box.height) : 0;
    std::size_t outline = 0;
    each_side(*this, [&](Corner top, Corner bottom) { outline += columns(top.x, bottom.x) + rows(top.y, bottom.y); });
    return std::max(area, 4 * outline);  // a crossing takes the memory of four tiles
}

Box box_round(const Box& a, const Box& b) {
    const Corner first{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {first.x, first.y, std::max(a.x + a.width, b.x + b.width) - first.x,
            std::max(a.y + a.height, b.y + b.height) - first.y};
}

Shape frame_of(std::span<const Shape> shapes) {
    Shape all;
    for (const Shape& shape : shapes) all.corners.insert(all.corners.end(), shape.corners.begin(), shape.corners.end());
    return Shape::rectangle(all.bounds());
}

std::vector<Tile> covered_tiles(std::span<const Shape> shapes, int width, int height) {
    std::vector<Tile> tiles;
    bool has_centre = false;
    for (const Shape& shape : shapes) has_centre |= shape.is_closed && add_inside(shape, width, height, tiles);
    if (has_centre && shapes.size() == 1) return tiles;
    if (!has_centre) {
        for (const Shape& shape : shapes) add_crossed(shape, width, height, tiles);
    }
    std::ranges::sort(tiles);
    tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
    return tiles;
}

Footprint footprint_of(std::span<const Shape> shapes, Point first, int width, int height) {
    const Run columns{first.x, first.x + width - 1}, rows{first.y, first.y + height - 1};
    Footprint footprint;
    for (const Shape& shape : shapes) {
        if (const Box box = shape.bounds(); box.width == 0 && box.height == 0)
            footprint.tiles.push_back(shape.middle());
        const auto crossings = crossings_of(shape, rows);
        for (std::size_t i = 0; shape.is_closed && i < crossings.size(); i += 2) {
            const Run run = centres_in(crossings[i].second, crossings[i + 1].second).within(columns);
            for (int x = run.first; x <= run.last; ++x) footprint.tiles.push_back({x, crossings[i].first});
        }
        for (const Point from : crossing_rightwards(shape, rows)) footprint.steps.push_back({from, Direction::right});

        // A centre that is on a slanting side counts as right of it in a row, so it must in a column too.
        Shape turned = shape.moved({-0x1p-30, 0});
        for (Corner& corner : turned.corners) std::swap(corner.x, corner.y);
        for (const auto [y, x] : crossing_rightwards(turned, columns))
            footprint.steps.push_back({{x, y}, Direction::down});
    }
    return footprint;
}

}  // namespace mazekit::map
