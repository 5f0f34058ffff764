#include "mazekit/draw/level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/palette.hpp"
#include "mazekit/draw/svg.hpp"

namespace mazekit::draw {
namespace {

map::Box box_round(const map::Box& a, const map::Box& b) {
    const double x = std::min(a.x, b.x), y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

/// Where each level is drawn, in tiles. Those of one layout keep their places in it, and the rest stand in rows.
std::vector<map::Box> lay_out_levels(const map::World& world) {
    constexpr double gap = 2;
    struct Group {
        std::string layout;
        map::Box bounds;
        std::vector<std::size_t> levels;
    };
    std::vector<Group> groups;
    std::vector<map::Box> boxes;
    double area = 0;
    for (const map::LevelPtr& level : world.levels()) {
        const map::Placement at = level->placements.empty() ? map::Placement() : level->placements.front();
        const map::Box& box = boxes.emplace_back(map::Box{at.area.x / at.tile_width, at.area.y / at.tile_height,
                                                          static_cast<double>(level->grid.width()),
                                                          static_cast<double>(level->grid.height())});
        auto group = at.layout.empty() ? groups.end() : std::ranges::find(groups, at.layout, &Group::layout);
        if (group == groups.end()) group = groups.insert(group, {at.layout, box});
        group->bounds = box_round(group->bounds, box);
        group->levels.push_back(boxes.size() - 1);
        area += (box.width + gap) * (box.height + gap);
    }
    const double widest = std::max(60.0, 1.4 * std::sqrt(area));
    double x = 0, y = 0, row_height = 0;
    for (const Group& group : groups) {
        if (x > 0 && x + group.bounds.width > widest)
            std::tie(x, y, row_height) = std::tuple(0, y + row_height + gap, 0);
        for (const std::size_t level : group.levels) {
            boxes[level].x += x - group.bounds.x;
            boxes[level].y += y - group.bounds.y;
        }
        x += group.bounds.width + gap;
        row_height = std::max(row_height, group.bounds.height);
    }
    return boxes;
}

Xml badge(const Pieces& pieces, const std::string& at) {
    return xml(R"svg(<g transform="translate({})"><rect x="-8" y="-8" width="16" height="16" rx="4" fill="{}"/>)svg"
               R"(<text y="4" font-size="{}" font-weight="700" text-anchor="middle" fill="{}">{}</text></g>)",
               at, css_colour(pieces.colour), count_characters(pieces.label) > 1 ? 8 : 12, css_colour(palette::night),
               pieces.label);
}

std::uint32_t colour_of(const map::Mark& mark) {
    return mark.rule.severity == Severity::error ? palette::error : palette::warning;
}

class WorldDrawing {
public:
    WorldDrawing(const map::World& world, const RoleLooks& looks)
        : world_(world),
          key_(*world.levels().front()->legend, looks),
          boxes_(lay_out_levels(world)),
          whole_(std::accumulate(boxes_.begin(), boxes_.end(), boxes_.front(), box_round)) {}

    Xml svg(const std::vector<map::Mark>& marks, const Way& way) {
        for (std::size_t level = 0; level < boxes_.size(); ++level) add_level(*world_.levels()[level], boxes_[level]);
        for (const map::Link& link : world_.links()) add_link(link);
        body_ += way_svg(way, [&](map::Place place) { return centre_of(place); });
        std::map<std::string_view, std::pair<std::size_t, std::uint32_t>> rules;
        for (const map::Mark& mark : marks) {
            add_mark(mark);
            rules[mark.rule.id] = {rules[mark.rule.id].first + 1, colour_of(mark)};
        }
        for (const Pieces& entry : key_.entries()) {
            body_ += badge(entry, fmt::format("4 {}", (whole_.height + 0.5) * tile_size));
            add_line(18, palette::white, entry.symbol->name);
        }
        for (const auto& [rule, entry] : rules) add_line(-4, entry.second, fmt::format("● {} × {}", entry.first, rule));
        if (!way.steps.empty()) add_line(-4, way.colour, "→ " + way.caption);
        return framed(whole_.width, whole_.height + (has_lines_ ? 0.4 : 0), world_.levels().front()->name, body_);
    }

private:
    [[nodiscard]] std::pair<double, double> centre_of(map::Place place) const {
        const auto [level, tile] = world_.find(place);
        const map::Point at = world_.levels()[level]->grid.point(tile);
        return {(boxes_[level].x + at.x) * tile_size, (boxes_[level].y + at.y) * tile_size};
    }

    void add_level(const map::Level& level, const map::Box& box) {
        body_ += xml("<g transform=\"translate({} {})\">\n", box.x * tile_size, box.y * tile_size);
        if (!level.is_text) {
            body_ += xml(R"(<rect x="-10" y="-10" width="{}" height="{}" fill="#10142c" stroke="#2a3260"/>)",
                         box.width * tile_size, box.height * tile_size);
        }
        body_ += walls_svg(level.grid);
        for (const Pieces& pieces : key_.pieces(level)) {
            body_ += xml("<g><title>{}</title>", pieces.symbol->name);
            if (pieces.look != nullptr) {
                body_ += look_svg(*pieces.look, level.grid, pieces.tiles);
            } else {
                for (const map::Tile tile : pieces.tiles) body_ += badge(pieces, centre(level.grid, tile));
            }
            body_ += xml("</g>\n");
        }
        if (boxes_.size() > 1) {
            body_ += xml(
                R"(<text x="8" y="4" font-size="12" fill="#fff" stroke="{}" stroke-width="5" paint-order="stroke">{}</text>)",
                css_colour(palette::night), caption_of(level));
        }
        body_ += xml("</g>\n");
    }

    /// It bows to one side, so that a way there and a way back are two lines.
    void add_link(const map::Link& link) {
        if (link.arrival == map::nowhere) return;
        const auto [x, y] = centre_of(world_.place(link.level, link.object->middle));
        const auto [to_x, to_y] = centre_of(link.arrival);
        body_ += xml(
            R"(<path d="M{0} {1}Q{2} {3} {4} {5}" fill="none" stroke="{6}" stroke-width="2" stroke-dasharray="5 4"/>)"
            R"(<circle cx="{4}" cy="{5}" r="12" fill="none" stroke="{6}"/>)"
            "\n",
            x, y, (x + to_x) / 2 + (to_y - y) / 8, (y + to_y) / 2 - (to_x - x) / 8, to_x, to_y,
            css_colour(palette::link));
    }

    void add_mark(const map::Mark& mark) {
        const std::string colour = css_colour(colour_of(mark));
        body_ += xml("<g><title>{}: {}</title>", mark.rule.id, mark.message);
        if (mark.is_area || mark.places.size() > 1) {
            body_ += xml("<path d=\"");
            for (const map::Place place : mark.places)
                body_ += xml("M{} {}m-10-10h20v20h-20z", centre_of(place).first, centre_of(place).second);
            body_ += xml(R"(" fill="{}" fill-opacity="0.4"/>)", colour);
        }
        if (!mark.is_area) {
            const auto [x, y] = centre_of(mark.places.front());
            body_ += xml(R"(<circle cx="{}" cy="{}" r="15" fill="none" stroke="{}" stroke-width="3"/>)", x, y, colour);
        }
        body_ += xml("</g>\n");
    }

    /// Under all that is there so far.
    void add_line(int x, std::uint32_t colour, const std::string& text) {
        body_ += xml("<text x=\"{}\" y=\"{}\" font-size=\"13\" fill=\"{}\">{}</text>\n", x,
                     whole_.height * tile_size + 14, css_colour(colour), text);
        whole_.height += 1;
        whole_.width = std::max(whole_.width, 1.5 + 0.4 * static_cast<double>(display_width(text)));
        has_lines_ = true;
    }

    const map::World& world_;
    LegendKey key_;
    std::vector<map::Box> boxes_;  ///< by level
    map::Box whole_;
    Xml body_;
    bool has_lines_ = false;
};

}  // namespace

std::string world_svg(const map::World& world, const std::vector<map::Mark>& marks, const RoleLooks& looks,
                      const Way& way) {
    return WorldDrawing(world, looks).svg(marks, way).str();
}

}  // namespace mazekit::draw
