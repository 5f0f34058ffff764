#include "mazekit/draw/level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/font.hpp"
#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/level_painter.hpp"
#include "mazekit/draw/marks.hpp"
#include "mazekit/draw/notes.hpp"
#include "mazekit/draw/palette.hpp"
#include "mazekit/draw/push_strip.hpp"

namespace mazekit::draw {
namespace {

/// How many corners leave about half of that many bytes for bitmaps.
double corners_for(std::size_t bytes) { return static_cast<double>(bytes) / 25; }

/// The smallest box of whole pixels round one, which keeps art sharp.
map::Box in_whole_pixels(const map::Box& box) {
    const double x = std::floor(box.x + 1e-6);
    const double y = std::floor(box.y + 1e-6);
    return {x, y, std::max(1.0, std::ceil(box.x + box.width - x - 1e-6)),
            std::max(1.0, std::ceil(box.y + box.height - y - 1e-6))};
}

class WorldDrawing {
public:
    WorldDrawing(const map::World& world, const std::vector<map::Mark>& marks, const RoleLooks& looks, const Way& way)
        : world_(world),
          marks_(marks),
          way_(way),
          has_art_(world.levels().front()->art != nullptr),
          has_pushes_(std::ranges::any_of(way.steps, &map::Step::pushes)),
          key_(*world.levels().front()->legend, has_art_ ? no_looks_ : looks, true),
          sheet_(world) {
        for (const map::Step& step : way.steps) sheet_.make_room_for(step);
        for (const map::Mark& mark : marks) {
            if (mark.jump) sheet_.make_room_for(*mark.jump);
            if (is_finding(mark) && !mark.message.empty() && numbered_.size() < most_sentences)
                numbered_.push_back(&mark);
        }
        // A large picture is first seen scaled down, and its findings must show then. Many would hide it.
        emphasis_ = std::clamp(sheet_.whole().width / 1400, 1.0, numbered_.size() > 20 ? 1.5 : 3.0);
    }

    Scene scene() {
        scene_.area = sheet_.whole();
        add_levels();
        for (const map::Link& link : world_.links()) add_link(link);
        if (!has_pushes_ && !is_way_shaded()) scene_.add(way_scene(way_, sheet_));
        if (world_.levels().size() > 1) add_captions();
        for (const map::Mark& mark : marks_) {
            if (is_finding(mark)) add_ring(mark);
        }
        add_numbers();
        add_notes();
        scene_.area = in_whole_pixels(padded(scene_.area, 10 * emphasis_));
        scene_.background = ink(palette::night);
        return std::move(scene_);
    }

private:
    static constexpr std::size_t most_sentences = 300;

    /// A way that is too fine or too long for a line is shown as its tiles.
    [[nodiscard]] bool is_way_shaded() const {
        return way_.steps.size() > 50'000 ||
               (sheet_.view(0).tile() < 4 && !way_.steps.empty() && way_.steps.front().name.empty());
    }

    [[nodiscard]] std::map<std::size_t, std::vector<map::Tile>> by_level(const std::vector<map::Place>& places) const {
        std::map<std::size_t, std::vector<map::Tile>> tiles;
        for (const map::Place place : places) {
            const auto [level, tile] = world_.find(place);
            tiles[level].push_back(tile);
        }
        return tiles;
    }

    void add_levels() {
        std::vector<LevelPainter> painters;
        for (const map::LevelPtr& level : world_.levels()) {
            const LevelView& view = sheet_.view(painters.size());
            // Half of the corners are shared out evenly, and half by size.
            const double share =
                0.5 / static_cast<double>(world_.levels().size()) + 0.5 * level->grid.size() / world_.size();
            painters.emplace_back(*level, view, share * corners_for(most_picture_bytes));
            painters.back().add_background(view.box, 2 * share * most_pixels);
            pieces_.push_back(key_.pieces(*level));
        }
        for (const map::Mark& mark : marks_) {
            if (is_finding(mark)) continue;
            auto tiles = by_level(mark.places);
            for (std::size_t level = 0; level < painters.size(); ++level) painters[level].add_reach(tiles[level]);
        }
        for (std::size_t level = 0; level < painters.size(); ++level) painters[level].add_things(pieces_[level]);

        const auto shade = [&](const std::vector<map::Place>& places, map::Colour colour, const std::string& title) {
            for (auto& [level, tiles] : by_level(places)) painters[level].shade(std::move(tiles), colour, title);
        };
        for (const map::Mark& mark : marks_) {
            if (is_finding(mark) && (mark.is_area || mark.places.size() > 1))
                shade(mark.places, ink(mark_colour(mark), has_art_ ? 0x50 : 0x66), std::string(mark.rule.id));
        }
        if (is_way_shaded()) shade(collect(way_.steps, &map::Step::from), ink(way_.colour), way_.caption);
        for (LevelPainter& painter : painters) scene_.add(painter.finish());
    }

    /// It bows to one side, so that a way there and a way back are two lines.
    void add_link(const map::Link& link) {
        constexpr int parts = 12;
        if (link.arrival == map::nowhere) return;
        const map::Corner from = sheet_.centre(world_.place(link.level, link.object->middle));
        const map::Corner to = sheet_.centre(link.arrival);
        const map::Transform along{{to.x - from.x, to.y - from.y}, {to.y - from.y, from.x - to.x}, from};
        map::Shape bow = open_line({});
        for (int i = 0; i <= parts; ++i) {
            const double t = 1.0 * i / parts;
            bow.corners.push_back(along({t, t * (1 - t) / 4}));
        }
        const double radius = std::max(3.0, 0.6 * sheet_.view_at(link.arrival).tile());
        scene_.add(Figure{{bow}, 0, ink(palette::link), 1 + emphasis_, 5 * emphasis_});
        scene_.add(Figure{{circle_at(to, radius)}, 0, ink(palette::link), 1});
    }

    void add_captions() {
        constexpr double size = 12;
        for (std::size_t level = 0; level < world_.levels().size(); ++level) {
            const map::Box& box = sheet_.view(level).box;
            const std::string name = printable(caption_of(*world_.levels()[level]));
            const double fitted = size * std::min(emphasis_, box.width / (text_width(name, size) + 2 * size));
            if (fitted < size / 2) continue;
            scene_.add(Label{
                .text = name, .at = {box.x + fitted, box.y + fitted}, .size = fitted, .halo = ink(palette::night)});
        }
    }

    [[nodiscard]] double ring_radius(const map::Mark& mark) const {
        return std::max(12 * emphasis_, 0.75 * sheet_.view_at(mark.places.front()).tile());
    }

    void add_ring(const map::Mark& mark) {
        if (mark.jump) scene_.add(jump_scene(*mark.jump, mark_colour(mark), sheet_, 2.5 * emphasis_));
        if (mark.is_area || mark.places.empty()) return;
        const map::Shape ring = circle_at(sheet_.centre(mark.places.front()), ring_radius(mark));
        scene_.add(Figure{{ring}, 0, ink(palette::night, 0xB0), 5 * emphasis_});
        scene_.add(Figure{{ring}, 0, ink(mark_colour(mark)), 3 * emphasis_, 0, std::string(mark.rule.id)});
        scene_.area = box_round(scene_.area, ring.bounds());
    }

    /// Each stands on its ring, and over its jump if that is elsewhere.
    void add_numbers() {
        for (std::size_t i = 0; i < numbered_.size(); ++i) {
            const map::Mark& mark = *numbered_[i];
            if (mark.places.empty()) continue;
            const map::Corner centre = sheet_.centre(mark.places.front());
            add_number(i, {centre.x + 0.9 * ring_radius(mark), centre.y - 0.9 * ring_radius(mark)});
            if (!mark.jump || mark.jump->path.empty()) continue;
            const map::Corner top = std::ranges::min(sheet_.path(*mark.jump), {}, &map::Corner::y);
            if (std::hypot(top.x - centre.x, top.y - centre.y) > 5 * sheet_.view(0).tile())
                add_number(i, {top.x, top.y - 16 * emphasis_});
        }
    }

    /// It moves to the right until it is clear of the others.
    void add_number(std::size_t index, map::Corner at) {
        const double side = 22 * emphasis_;
        const auto is_in_the_way = [&](map::Corner other) {
            return std::hypot(other.x - at.x, other.y - at.y) < 0.9 * side;
        };
        while (std::ranges::any_of(numbers_at_, is_in_the_way)) at.x += side / 4;
        numbers_at_.push_back(at);
        scene_.add(number_badge(index + 1, mark_colour(*numbered_[index])), emphasised_at(at));
        scene_.area = box_round(scene_.area, padded({at.x, at.y, 0, 0}, side / 2));
    }

    [[nodiscard]] map::Transform emphasised_at(map::Corner at) const {
        return map::Transform::shift(at) * map::Transform::scale({emphasis_, emphasis_});
    }

    void add_notes() {
        PushStrip strip = has_pushes_ ? push_strip(way_, world_, pieces_) : PushStrip();
        double strip_area = 0;
        for (const Scene& frame : strip.frames) strip_area += frame.area.width * frame.area.height;
        // A long strip is read by scrolling down, and not also across.
        const double strip_width = std::clamp(std::sqrt(strip_area), 900.0, 1400.0);
        const double words_width = numbered_.empty() ? 240 : 560;
        const double least_width = has_pushes_ ? strip_width : words_width;

        Notes notes(std::max(scene_.area.width / emphasis_, least_width));
        for (const Pieces& entry : key_.entries()) notes.add_key(key_sample(entry, has_art_), entry.symbol->name);
        if (!std::ranges::all_of(marks_, is_finding))
            notes.add_key(reach_sample(has_art_), has_art_ ? "dimmed: out of reach" : "in reach");
        add_sentences(notes);
        if (!way_.steps.empty()) add_way_notes(notes, std::move(strip));
        if (notes.empty()) return;

        Scene under = notes.finish();
        const map::Transform place =
            emphasised_at({scene_.area.x, scene_.area.y + scene_.area.height + 12 * emphasis_});
        scene_.area = box_round(scene_.area, bounds_of(under.area, place));
        scene_.add(std::move(under), place);
    }

    void add_sentences(Notes& notes) const {
        for (std::size_t i = 0; i < numbered_.size(); ++i) {
            const map::Mark& mark = *numbered_[i];
            std::string text = fmt::format("{} [{}]", mark.message, mark.rule.id);
            if (world_.levels().size() > 1 && !mark.places.empty())
                text = caption_of(*world_.levels()[world_.find(mark.places.front()).first]) + ": " + text;
            notes.add_sentence(number_badge(i + 1, mark_colour(mark)), text, palette::white);
        }
        std::map<std::pair<std::string_view, std::uint32_t>, std::size_t> unnumbered;
        for (const map::Mark& mark : marks_) {
            if (is_finding(mark) && !contains(numbered_, &mark)) ++unnumbered[{mark.rule.id, mark_colour(mark)}];
        }
        for (const auto& [rule, count] : unnumbered)
            notes.add_sentence({}, fmt::format("and {} more that are marked with no number [{}]", count, rule.first),
                               rule.second);
    }

    void add_way_notes(Notes& notes, PushStrip strip) const {
        Scene arrow;
        arrow.add(Figure{{open_line({{-7, 0}, {7, 0}}), arrowhead({7, 0}, {4, 0})}, 0, ink(way_.colour), 2});
        const std::string how = has_pushes_
                                    ? ". In each frame, walk along the thin line, and push the crate to the tip of "
                                      "the white arrow. Green squares are targets."
                                    : "";
        notes.add_sentence(std::move(arrow), way_.caption + how, way_.colour);
        for (Scene& frame : strip.frames) notes.add_block(std::move(frame));
        if (strip.runs_left_out > 0) {
            notes.add_sentence({},
                               fmt::format("and {} of pushes; mazekit-map solve gives every move",
                                           counted(strip.runs_left_out, "more run")),
                               way_.colour);
        }
    }

    const map::World& world_;
    const std::vector<map::Mark>& marks_;
    const Way& way_;
    bool has_art_;
    bool has_pushes_;
    RoleLooks no_looks_;
    LegendKey key_;
    Sheet sheet_;
    std::vector<const map::Mark*> numbered_;
    std::vector<map::Corner> numbers_at_;
    double emphasis_ = 1;                      ///< how much marks and text are enlarged
    std::vector<std::vector<Pieces>> pieces_;  ///< by level
    Scene scene_;
};

std::string picture_file(const Scene& scene, std::string_view title, ImageFormat format) {
    if (format == ImageFormat::svg) return scene_svg(scene, title, most_picture_bytes).str();
    // There is room for notes under levels that take all of their pixels.
    const double largest = scale_within(scene.area, 1.5 * most_pixels);
    return png_within(most_picture_bytes, largest, [&](double scale) { return rasterise(scene, scale); });
}

/// A level's art or plain look, as far as it lies in `area` of the view.
Scene lone_scene(const map::Level& level, const LevelView& view, const map::Box& area, const RoleLooks& looks,
                 std::size_t most_bytes) {
    LevelPainter painter(level, view, corners_for(most_bytes));
    // Art seldom takes less than a bit for each pixel.
    painter.add_background(area, std::min(most_pixels, 8 * static_cast<double>(most_bytes)));
    if (!level.art) painter.add_things(LegendKey(*level.legend, looks, true).pieces(level));
    Scene scene = painter.finish();
    scene.area = in_whole_pixels(area);
    scene.background = ink(palette::night);
    return scene;
}

LevelView view_to_show(const LevelView& view, const map::Box& area) {
    const double zoom = zoom_for(view, area);
    return view.moved(map::Transform::scale({zoom, zoom}));
}

}  // namespace

std::string world_picture(const map::World& world, const std::vector<map::Mark>& marks, const RoleLooks& looks,
                          const Way& way, ImageFormat format) {
    const Scene scene = WorldDrawing(world, marks, looks, way).scene();
    return picture_file(scene, world.levels().front()->name, format);
}

std::string bare_picture(const map::Level& level, const RoleLooks& looks, ImageFormat format) {
    if (!level.art) {
        const LevelView view = view_to_show(LevelView::of(level), LevelView::of(level).box);
        return picture_file(lone_scene(level, view, view.box, looks, most_picture_bytes), level.name, format);
    }
    const map::Art& art = *level.art;
    if (format == ImageFormat::png) {
        constexpr double most_exact_pixels = 8192 * 8192;
        const double largest = scale_within(art.area, most_exact_pixels) == 1 ? 1 : scale_within(art.area, most_pixels);
        return png_within(most_picture_bytes, largest, [&](double scale) { return paint(art, scale); });
    }
    Bitmap bitmap = paint(art, scale_within(art.area, most_pixels));
    Scene scene{.area = {0, 0, 1.0 * bitmap.width, 1.0 * bitmap.height}};
    scene.add(Inset{std::move(bitmap)});
    return picture_file(scene, level.name, format);
}

Xml level_svg(const map::Level& level, const map::Box& area, const std::vector<Highlight>& highlights,
              const RoleLooks& looks, std::size_t most_bytes) {
    const auto in_plain = [&](const map::Box& box) {
        return plain_box(level, {box.x - level.origin.x, box.y - level.origin.y, box.width, box.height});
    };
    // With the area's corner at the origin, it is rounded in the same way wherever the level begins.
    const LevelView own = LevelView::of(level);
    const map::Box wanted = bounds_of(in_plain(area), own.from_plain);
    const LevelView view = view_to_show(own.moved(map::Transform::shift({-wanted.x, -wanted.y})), wanted);
    Scene scene = lone_scene(level, view, bounds_of(in_plain(area), view.from_plain), looks, most_bytes);

    const double width = std::max(2.0, scene.area.width / 500);
    const auto outline = [&](const Highlight& each) {
        return view.from_plain(map::Shape::rectangle(in_plain(each.box)));
    };
    scene.add(Figure{collect(highlights, outline), 0, ink(palette::night, 0xB0), 2 * width});
    for (const Highlight& each : highlights)
        scene.add(Figure{{outline(each)}, 0, ink(each.colour), width, 0, each.title});
    return scene_svg(scene, level.name, most_bytes);
}

}  // namespace mazekit::draw
