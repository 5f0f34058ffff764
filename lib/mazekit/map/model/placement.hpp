#pragma once

#include <functional>
#include <span>
#include <string>

#include "mazekit/map/model/shapes.hpp"

namespace mazekit::map {

/// Where a level lies among others, in pixels.
struct Placement {
    std::string layout;  ///< the same for levels that can share an edge
    Box area;
    double tile_width = 1;
    double tile_height = 1;
    /// Whether the layout takes in a file's levels. Null for a layout that is all in one file.
    std::function<bool(const std::string& path)> has_file;
};

/// The width and height of the ground that both cover, in pixels. Each is below 0 where there is a gap that way.
Corner overlap(const Placement& a, const Placement& b);

/// Whether a step from one can end in the other.
bool touch(const Placement& a, const Placement& b);

/// Calls `visit` with the indices of each two of one layout that touch or overlap, the lower first.
void each_meeting(std::span<const Placement* const> placements,
                  const std::function<void(std::size_t, std::size_t)>& visit);

}  // namespace mazekit::map
