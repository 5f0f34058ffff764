#include "mazekit/map/model/placement.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace mazekit::map {

Corner overlap(const Placement& a, const Placement& b) {
    const Box &one = a.area, &other = b.area;
    return {std::min(one.x + one.width, other.x + other.width) - std::max(one.x, other.x),
            std::min(one.y + one.height, other.y + other.height) - std::max(one.y, other.y)};
}

bool touch(const Placement& a, const Placement& b) {
    const auto [across, down] = overlap(a, b);
    return across >= 0 && down >= 0 && across + down > 0 && a.area != b.area && a.layout == b.layout;
}

/// Sweeps from left to right, so that each is compared only with those in its own columns.
void each_meeting(std::span<const Placement* const> placements,
                  const std::function<void(std::size_t, std::size_t)>& visit) {
    std::vector<std::size_t> order(placements.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](std::size_t i) { return std::tie(placements[i]->layout, placements[i]->area.x); });
    for (auto left = order.begin(); left != order.end(); ++left) {
        const Placement& one = *placements[*left];
        for (auto right = left + 1; right != order.end(); ++right) {
            const Placement& other = *placements[*right];
            const auto [across, down] = overlap(one, other);
            if (across < 0 || (down >= 0 && one.layout != other.layout)) break;
            if (down >= 0) visit(std::min(*left, *right), std::max(*left, *right));
        }
    }
}

}  // namespace mazekit::map
