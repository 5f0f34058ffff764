#include <algorithm>
#include <map>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/machine.hpp"
#include "mazekit/draw/svg.hpp"

namespace mazekit::draw {
namespace {

class MachineLayout {
public:
    static constexpr int row_height = 24, indent = 12, gap = 8, room_for_badge = 110, lane_width = 10;
    static constexpr std::size_t longest_note = 240;

    MachineLayout(const std::vector<fsm::Outline::Row>& rows, bool has_badges)
        : tops(rows.size()), bottoms(rows.size()), rows_(rows), spare_width_(has_badges ? room_for_badge : 3 * gap) {
        stack_rows();
        assign_lanes();
    }

    [[nodiscard]] int left(std::size_t row) const { return gap + indent * static_cast<int>(rows_[row].depth); }
    [[nodiscard]] int right(std::size_t row) const { return cards_width - indent * static_cast<int>(rows_[row].depth); }
    [[nodiscard]] int middle(std::size_t row) const { return tops[row] + row_height / 2; }

    std::vector<int> tops;
    std::vector<int> bottoms;          ///< a state's is that of its whole card
    std::map<std::size_t, int> lanes;  ///< by the row of their target, how far across they run
    int cards_width = 0;
    int width = 0;
    int height = 0;

private:
    void stack_rows() {
        std::vector<std::size_t> open_cards;
        const auto close_down_to = [&](std::size_t depth) {
            for (; open_cards.size() > depth; open_cards.pop_back()) {
                const bool is_empty = height == tops[open_cards.back()] + row_height;
                bottoms[open_cards.back()] = height += is_empty ? 0 : gap;
            }
        };
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const fsm::Outline::Row& row = rows_[i];
            close_down_to(row.depth);
            tops[i] = height + (row.target ? gap / 2 : gap);
            bottoms[i] = height = tops[i] + row_height;
            if (!row.target) open_cards.push_back(i);
            const auto text = 9 * display_width(row.title) + 7 * display_width(shortened(row.note, longest_note));
            cards_width = std::max(cards_width, 2 * left(i) + static_cast<int>(text) + spare_width_);
        }
        close_down_to(0);
        height += gap;
    }

    /// All the arrows to one state share a lane, and a lane is used again further down.
    void assign_lanes() {
        std::map<std::size_t, std::pair<std::size_t, std::size_t>> reaches;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const std::optional<std::size_t> target = rows_[i].target;
            if (!target) continue;
            auto& [first, last] = reaches.try_emplace(*target, *target, *target).first->second;
            first = std::min(first, i);
            last = std::max(last, i);
        }
        auto in_order = collect(reaches, [](const auto& each) { return std::pair(each.second, each.first); });
        std::ranges::sort(in_order);
        std::vector<std::size_t> lane_ends;
        for (const auto& [reach, target] : in_order) {
            const std::size_t first = reach.first;
            auto lane = std::ranges::find_if(lane_ends, [&](std::size_t end) { return end < first; });
            if (lane == lane_ends.end()) lane = lane_ends.insert(lane, 0);
            *lane = reach.second;
            lanes[target] = cards_width + lane_width * static_cast<int>(lane - lane_ends.begin() + 2);
        }
        width = cards_width + lane_width * static_cast<int>(lane_ends.size() + 2);
    }

    const std::vector<fsm::Outline::Row>& rows_;
    int spare_width_;
};

Xml arrow_svg(const MachineLayout& layout, std::size_t from, std::size_t to, const Xml& attributes) {
    return xml(R"(<path {} d="M{} {}H{}V{}H{}m6 -4l-6 4l6 4"/>)", attributes, layout.right(from), layout.middle(from),
               layout.lanes.at(to), layout.middle(to), layout.right(to) + 1);
}

}  // namespace

Xml machine_svg(const fsm::Outline& machine, const std::function<Shade(std::size_t part)>& shade) {
    const MachineLayout layout(machine.rows, shade != nullptr);
    Xml cards, taken, never_taken;
    for (std::size_t i = 0; i < machine.rows.size(); ++i) {
        const fsm::Outline::Row& row = machine.rows[i];
        const std::optional<Shade> ran = shade && row.part ? std::optional(shade(*row.part)) : std::nullopt;
        const Xml id = !shade && row.id ? xml(R"( data-id="{}")", *row.id) : Xml();
        cards += xml(R"(<g class="{}"{}><rect x="{}" y="{}" width="{}" height="{}" rx="6"/>)"
                     R"(<text x="{}" y="{}">{}<tspan dx="8">{}</tspan></text>{}</g>)"
                     "\n",
                     row.target ? "transition" : "state", ran ? ran->attributes() : id, layout.left(i), layout.tops[i],
                     layout.right(i) - layout.left(i), layout.bottoms[i] - layout.tops[i], layout.left(i) + 8,
                     layout.middle(i) + 4, row.title, shortened(row.note, MachineLayout::longest_note),
                     ran ? ran->badge(layout.right(i) - 6, layout.middle(i)) : Xml());
        if (!row.target) continue;
        const bool is_never = ran && ran->count == 0;
        const Xml kind = xml(R"(class="{}"{})", is_never ? "arrow never" : "arrow", id);
        (is_never ? never_taken : taken) += arrow_svg(layout, i, *row.target, kind);
    }
    return svg(layout.width, layout.height, machine.path, cards + never_taken + taken);
}

}  // namespace mazekit::draw
