#pragma once

#include <cmath>

#include "mazekit/map/model/shapes.hpp"

namespace mazekit::map {

/// Moves, turns, scales and skews points.
struct Transform {
    Corner x{1, 0};  ///< where a step to the right goes
    Corner y{0, 1};  ///< and a step down
    Corner origin;

    static Transform shift(Corner by) { return {.origin = by}; }
    static Transform scale(Corner by) { return {{by.x, 0}, {0, by.y}}; }
    static Transform of(Flips flips) {
        const Transform mirror = scale({flips.horizontal ? -1.0 : 1.0, flips.vertical ? -1.0 : 1.0});
        return flips.diagonal ? mirror * Transform{{0, 1}, {1, 0}} : mirror;
    }

    /// Without the shift, as for the step between two points.
    [[nodiscard]] Corner turned(Corner step) const {
        return {x.x * step.x + y.x * step.y, x.y * step.x + y.y * step.y};
    }
    Corner operator()(Corner point) const { return {turned(point).x + origin.x, turned(point).y + origin.y}; }
    Shape operator()(Shape shape) const {
        for (Corner& corner : shape.corners) corner = (*this)(corner);
        return shape;
    }
    /// `first`, and then this.
    Transform operator*(const Transform& first) const {
        return {turned(first.x), turned(first.y), (*this)(first.origin)};
    }

    /// How many times it enlarges an area. Below 0 if it mirrors.
    [[nodiscard]] double determinant() const { return x.x * y.y - x.y * y.x; }
    /// The determinant must not be 0.
    [[nodiscard]] Transform inverse() const {
        const double area = determinant();
        const Transform back{{y.y / area, -x.y / area}, {-y.x / area, x.x / area}};
        return back * shift({-origin.x, -origin.y});
    }
};

}  // namespace mazekit::map
