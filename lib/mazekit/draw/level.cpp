#include "mazekit/draw/level.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/error.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/marks.hpp"
#include "mazekit/draw/paint.hpp"
#include "mazekit/draw/palette.hpp"
#include "mazekit/draw/svg.hpp"
#include "mazekit/draw/terrain_svg.hpp"

namespace mazekit::draw {
namespace {

Xml badge(const Pieces& pieces, map::Corner centre) {
    const std::string at = fmt::format("{:g} {:g}", centre.x, centre.y);
    if (pieces.terrain != nullptr)
        return xml(R"svg(<g transform="translate({})">{}</g>)svg", at, terrain_sample(pieces));
    return xml(R"svg(<g transform="translate({})"><rect x="-8" y="-8" width="16" height="16" rx="4" fill="{}"/>)svg"
               R"(<text y="4" font-size="{}" font-weight="700" text-anchor="middle" fill="{}">{}</text></g>)",
               at, css_colour(pieces.colour), count_characters(pieces.label) > 1 ? 8 : 12, css_colour(palette::night),
               pieces.label);
}

/// On a grid, each tile has a badge. A thing in its true shape has one in its middle.
Xml pieces_svg(const map::Level& level, const Pieces& pieces) {
    if (pieces.look != nullptr) return look_svg(*pieces.look, level.grid, pieces.tiles);
    Xml body = things_svg(level, pieces);
    if (pieces.terrain != nullptr) return body;
    if (pieces.things.empty()) {
        for (const map::Tile tile : pieces.tiles) body += badge(pieces, centre_in(level, tile));
    }
    for (const map::Thing& thing : pieces.things) {
        const map::Box box = map::frame_of(level.shapes_of(thing)).bounds();
        body += badge(pieces, in_pixels({box.x + box.width / 2, box.y + box.height / 2}));
    }
    return body;
}

class WorldDrawing {
public:
    WorldDrawing(const map::World& world, const std::vector<map::Mark>& marks, const RoleLooks& looks, const Way& way)
        : world_(world), marks_(marks), way_(way), key_(*world.levels().front()->legend, looks), sheet_(world) {
        for (const map::Step& step : way.steps) sheet_.make_room_for(step);
        for (const map::Mark& mark : marks) {
            if (mark.jump) sheet_.make_room_for(*mark.jump);
        }
        whole_ = sheet_.whole();
    }

    Xml svg() {
        if (has_true_shapes(*world_.levels().front()->legend)) body_ += terrain_patterns();
        for (std::size_t level = 0; level < world_.levels().size(); ++level) add_level(level);
        for (const map::Link& link : world_.links()) add_link(link);
        body_ += way_svg(way_, sheet_);
        std::map<std::string_view, std::pair<std::size_t, std::uint32_t>> rules;
        for (const map::Mark& mark : marks_) {
            if (!is_finding(mark)) continue;
            add_mark(mark);
            rules[mark.rule.id] = {rules[mark.rule.id].first + 1, mark_colour(mark)};
        }
        for (const Pieces& entry : key_.entries()) {
            body_ += badge(entry, {4, (whole_.height + 0.5) * tile_size});
            add_line(18, palette::white, entry.symbol->name);
        }
        if (!std::ranges::all_of(marks_, is_finding)) {
            body_ += xml(R"(<rect x="-4" y="{}" width="16" height="16" fill="{}"/>)", whole_.height * tile_size + 2,
                         css_colour(palette::reach));
            add_line(18, palette::white, "in reach");
        }
        for (const auto& [rule, entry] : rules) add_line(-4, entry.second, fmt::format("● {} × {}", entry.first, rule));
        if (!way_.steps.empty()) add_line(-4, way_.colour, "→ " + way_.caption);
        return framed(whole_.width, whole_.height + (has_lines_ ? 0.4 : 0), world_.levels().front()->name, body_);
    }

private:
    void add_level(std::size_t index) {
        const map::Level& level = *world_.levels()[index];
        const map::Box& box = sheet_.box(index);
        body_ += xml("<g transform=\"translate({} {})\">\n", box.x * tile_size, box.y * tile_size);
        if (!level.is_text) {
            body_ += xml(R"(<rect x="-10" y="-10" width="{}" height="{}" fill="#10142c" stroke="#2a3260"/>)",
                         box.width * tile_size, box.height * tile_size);
        }
        for (const map::Mark& mark : marks_) {
            if (is_finding(mark)) continue;
            body_ += xml("<path d=\"{}\" fill=\"{}\"/>\n", tiles_path(level, tiles_in(world_, index, mark)),
                         css_colour(palette::reach));
        }
        body_ += level_walls_svg(level);
        for (const Pieces& pieces : key_.pieces(level))
            body_ += xml("<g><title>{}</title>{}</g>\n", pieces.symbol->name, pieces_svg(level, pieces));
        if (world_.levels().size() > 1) {
            body_ += xml(
                R"(<text x="8" y="4" font-size="12" fill="#fff" stroke="{}" stroke-width="5" paint-order="stroke">{}</text>)",
                css_colour(palette::night), caption_of(level));
        }
        body_ += xml("</g>\n");
    }

    /// It bows to one side, so that a way there and a way back are two lines.
    void add_link(const map::Link& link) {
        if (link.arrival == map::nowhere) return;
        const auto [x, y] = sheet_.centre(world_.place(link.level, link.object->middle));
        const auto [to_x, to_y] = sheet_.centre(link.arrival);
        body_ += xml(
            R"(<path d="M{0} {1}Q{2} {3} {4} {5}" fill="none" stroke="{6}" stroke-width="2" stroke-dasharray="5 4"/>)"
            R"(<circle cx="{4}" cy="{5}" r="12" fill="none" stroke="{6}"/>)"
            "\n",
            x, y, (x + to_x) / 2 + (to_y - y) / 8, (y + to_y) / 2 - (to_x - x) / 8, to_x, to_y,
            css_colour(palette::link));
    }

    void add_mark(const map::Mark& mark) {
        const std::string colour = css_colour(mark_colour(mark));
        body_ += xml("<g><title>{}: {}</title>", mark.rule.id, mark.message);
        if (mark.is_area || mark.places.size() > 1) {
            body_ += xml("<path d=\"");
            for (const map::Place place : mark.places)
                body_ += xml("M{} {}m-10-10h20v20h-20z", sheet_.centre(place).x, sheet_.centre(place).y);
            body_ += xml(R"(" fill="{}" fill-opacity="0.4"/>)", colour);
        }
        if (!mark.is_area) {
            const auto [x, y] = sheet_.centre(mark.places.front());
            body_ += xml(R"(<circle cx="{}" cy="{}" r="15" fill="none" stroke="{}" stroke-width="3"/>)", x, y, colour);
        }
        if (mark.jump) body_ += jump_svg(*mark.jump, mark_colour(mark), sheet_);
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
    const std::vector<map::Mark>& marks_;
    const Way& way_;
    LegendKey key_;
    Sheet sheet_;
    map::Box whole_;
    Xml body_;
    bool has_lines_ = false;
};

}  // namespace

std::string world_svg(const map::World& world, const std::vector<map::Mark>& marks, const RoleLooks& looks,
                      const Way& way) {
    return WorldDrawing(world, marks, looks, way).svg().str();
}

std::string world_picture(const map::World& world, const std::vector<map::Mark>& marks, const RoleLooks& looks,
                          const Way& way, ImageFormat format) {
    if (format == ImageFormat::png) throw UsageError("a PNG needs --no-marks");
    return world_svg(world, marks, looks, way);
}

std::string bare_picture(const map::Level& level, const RoleLooks& /*looks*/, ImageFormat format) {
    if (!level.art || format != ImageFormat::png) throw UsageError("--no-marks needs a map with art, and a PNG");
    return encode_png(paint(*level.art, 1));
}

}  // namespace mazekit::draw
