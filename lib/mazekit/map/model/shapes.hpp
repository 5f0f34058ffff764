#pragma once

#include <span>
#include <vector>

#include "mazekit/map/model/grid.hpp"
#include "mazekit/map/model/traits.hpp"

namespace mazekit::map {

struct Corner {
    double x = 0;
    double y = 0;

    bool operator==(const Corner&) const = default;
};

/// A point, a line or a polygon, in tiles.
struct Shape {
    std::vector<Corner> corners;
    bool is_closed = true;

    static Shape rectangle(const Box& box);
    /// An ellipse that fills the box or, with `as_capsule`, the box with round ends.
    static Shape oval(const Box& box, bool as_capsule);

    bool operator==(const Shape&) const = default;

    [[nodiscard]] Shape moved(Corner by) const;
    /// Whether it is exactly that tile, from whichever corner.
    [[nodiscard]] bool is_tile(Point tile) const;

    [[nodiscard]] Box bounds() const;
    /// The tile under the middle of its bounds.
    [[nodiscard]] Point middle() const;
    /// The middle of the bottom edge of its bounds.
    [[nodiscard]] Corner feet() const;
    /// An upper bound on the work of covered_tiles() on a grid of that size.
    [[nodiscard]] std::size_t cost(int width, int height) const;
};

/// How a tile's picture is mirrored. The diagonal comes first, and swaps x and y.
struct Flips {
    bool horizontal : 1 = false;
    bool vertical : 1 = false;
    bool diagonal : 1 = false;
    bool operator==(const Flips&) const = default;
};

/// Where an object is, and how it is turned.
struct Outline {
    Shape shape;
    Flips flips;
    Corner pivot;         ///< the point that it was placed by, from 0 to 1 across and down its own box
    double rotation = 0;  ///< in degrees clockwise, after the flips. The shape is turned already
};

Box box_round(const Box& a, const Box& b);

/// The rectangle round them all. There must be one.
Shape frame_of(std::span<const Shape> shapes);

/// The tiles of a grid whose centres are inside a shape or, if no tile's is, those that it crosses. In reading order.
std::vector<Tile> covered_tiles(std::span<const Shape> shapes, int width, int height);

/// What some shapes are in the way of, as a wall.
struct Footprint {
    struct Step {
        Point from;
        Direction way;
    };

    std::vector<Point> tiles;  ///< those whose centres they hold. A mere point holds the tile that it is on
    std::vector<Step> steps;   ///< those that cross a shape between two centres that it does not hold
};

/// It may leave out what is not on, or a step from, the `width` by `height` tiles that begin at `first`.
Footprint footprint_of(std::span<const Shape> shapes, Point first, int width, int height);

}  // namespace mazekit::map
