#include "mazekit/map/diff/tile_group.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"

namespace mazekit::map {
namespace {

Box box_round(const Box& a, const Box& b) {
    const Corner first{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {first.x, first.y, std::max(a.x + a.width, b.x + b.width) - first.x,
            std::max(a.y + a.height, b.y + b.height) - first.y};
}

bool are_near(const Box& a, const Box& b) {
    constexpr double widest_gap = 1;
    const Box both = box_round(a, b);
    return both.width <= a.width + b.width + widest_gap && both.height <= a.height + b.height + widest_gap;
}

std::string ranges_of(const Box& box, const LevelInfo& level) {
    const Point first = level.numbered({static_cast<int>(box.x), static_cast<int>(box.y)});
    const Point last =
        level.numbered({static_cast<int>(box.x + box.width - 1), static_cast<int>(box.y + box.height - 1)});
    const auto range = [](int a, int b) {
        return a == b ? fmt::to_string(a) : fmt::format("{}..{}", std::min(a, b), std::max(a, b));
    };
    return range(first.x, last.x) + ", " + range(first.y, last.y);
}

}  // namespace

void TileGroup::add(Point tile) {
    constexpr std::size_t most_boxes = 100;
    ++count_;
    Box own{1.0 * tile.x, 1.0 * tile.y};
    is_scattered_ |= boxes_.size() == most_boxes;
    std::erase_if(boxes_, [&](const Box& box) {
        if (!is_scattered_ && !are_near(box, own)) return false;
        own = box_round(own, box);
        return true;
    });
    boxes_.push_back(own);
}

std::string TileGroup::whereabouts(const LevelInfo& level) const {
    constexpr std::size_t most_listed = 3;
    if (!is_scattered_ && boxes_.size() <= most_listed)
        return "at " + join(collect(boxes_, [&](const Box& box) { return ranges_of(box, level); }), " and ");
    Box all = boxes_.front();
    for (const Box& box : boxes_) all = box_round(all, box);
    return fmt::format("in {} places within {}", is_scattered_ ? "many" : grouped(boxes_.size()),
                       ranges_of(all, level));
}

}  // namespace mazekit::map
