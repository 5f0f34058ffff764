#include "mazekit/draw/rooms.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "mazekit/draw/scene.hpp"

namespace mazekit::draw {
namespace {

/// Boxes that do not overlap, put down one by one.
class FloorPlan {
public:
    /// Puts down a box of that size with its top left as near to `wanted` as it can be, and gives that corner.
    map::Corner put(map::Corner size, map::Corner wanted) {
        constexpr std::size_t most_fitted = 2000;  // The time to fit one in grows with their number.
        map::Box box{wanted.x, wanted.y, size.x, size.y};
        if (boxes_.size() >= most_fitted) {
            box = next_in_rows(box);
        } else if (!boxes_.empty()) {
            box = nearest_free(box);
        }
        bounds_ = boxes_.empty() ? box : box_round(bounds_, box);
        boxes_.push_back(box);
        return {box.x, box.y};
    }

private:
    static double gap_between(const map::Box& a, const map::Box& b) {
        return std::max({a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height});
    }

    [[nodiscard]] map::Box nearest_free(const map::Box& wanted) const {
        constexpr std::size_t most_neighbours = 40;
        std::vector<map::Box> near = boxes_;
        std::ranges::stable_sort(near, {}, [&](const map::Box& box) { return gap_between(box, wanted); });

        std::vector<std::pair<double, map::Box>> choices;
        const auto offer = [&](double x, double y) {
            const map::Box box{x, y, wanted.width, wanted.height};
            const map::Box all = box_round(bounds_, box);
            // A little weight on the size of the whole keeps a chain of rooms from making a long, empty picture.
            const double extent = std::max(all.width, 1.5 * all.height);
            choices.emplace_back(std::hypot(x - wanted.x, y - wanted.y) + extent / 4, box);
        };
        const auto offer_sides_of = [&](const map::Box& other) {
            for (const double y : {wanted.y, other.y, other.y + other.height - wanted.height}) {
                offer(other.x + other.width, y);
                offer(other.x - wanted.width, y);
            }
            for (const double x : {wanted.x, other.x, other.x + other.width - wanted.width}) {
                offer(x, other.y + other.height);
                offer(x, other.y - wanted.height);
            }
        };
        std::for_each_n(near.begin(), std::min(near.size(), most_neighbours), offer_sides_of);
        offer_sides_of(bounds_);  // These are always free.
        std::ranges::stable_sort(choices, {}, [](const auto& choice) { return choice.first; });

        const auto is_free = [&](const auto& choice) {
            return std::ranges::all_of(near, [&](const map::Box& box) { return gap_between(box, choice.second) > -0.01; });
        };
        const auto found = std::ranges::find_if(choices, is_free);
        return found == choices.end() ? wanted : found->second;
    }

    map::Box next_in_rows(map::Box box) {
        if (!row_end_ || row_end_->x + box.width > bounds_.x + bounds_.width)
            row_end_ = map::Corner{bounds_.x, bounds_.y + bounds_.height};
        box.x = row_end_->x;
        box.y = row_end_->y;
        row_end_->x += box.width;
        return box;
    }

    std::vector<map::Box> boxes_;
    map::Box bounds_;
    std::optional<map::Corner> row_end_;
};

}  // namespace

std::vector<map::Corner> arrange_rooms(const std::vector<map::Box>& rooms, const std::vector<Passage>& passages,
                                       double gap) {
    std::vector<std::vector<Passage>> ways_out(rooms.size());
    for (const Passage& passage : passages) {
        ways_out[passage.from].push_back(passage);
        ways_out[passage.to].push_back({passage.to, passage.arrival, passage.from, passage.door});
    }

    FloorPlan plan;
    std::vector<map::Corner> shifts(rooms.size());
    std::vector<bool> is_placed(rooms.size());
    std::vector<std::size_t> order;
    const auto place = [&](std::size_t room, map::Corner shift) {
        const map::Box& box = rooms[room];
        const map::Corner at = plan.put({box.width + gap, box.height + gap}, {box.x + shift.x, box.y + shift.y});
        shifts[room] = {at.x - box.x, at.y - box.y};
        is_placed[room] = true;
        order.push_back(room);
    };
    // Breadth first. Each room would best lie with its arrival on the door that leads there.
    std::size_t next = 0;
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        if (!is_placed[room]) place(room, {rooms[0].x - rooms[room].x, rooms[0].y - rooms[room].y});
        for (; next < order.size(); ++next) {
            for (const Passage& way : ways_out[order[next]]) {
                const map::Corner door{way.door.x + shifts[way.from].x, way.door.y + shifts[way.from].y};
                if (!is_placed[way.to]) place(way.to, {door.x - way.arrival.x, door.y - way.arrival.y});
            }
        }
    }
    return shifts;
}

}  // namespace mazekit::draw
