#include "mazekit/draw/level_painter.hpp"

#include <algorithm>
#include <cmath>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/palette.hpp"
#include "mazekit/draw/pixels.hpp"
#include "mazekit/draw/tile_shapes.hpp"

namespace mazekit::draw {
namespace {

// What things cost, in corners. One takes about 12 bytes of an SVG.
constexpr double tile_cost = 4;
constexpr double badge_cost = 24;
constexpr double pattern_cost = 12;  ///< for each tile

constexpr double smallest_plain_tile = 9;  ///< in pixels. Below it, a badge could not be made out
constexpr map::Box sample_box{-8, -8, 16, 16};

map::Colour reach_ink(bool is_over_art) { return is_over_art ? ink(palette::night, 0x60) : ink(palette::reach); }

/// Those that are neither walls nor among `tiles`, which are in order.
std::vector<map::Tile> other_open_tiles(const map::Grid& grid, const std::vector<map::Tile>& tiles) {
    std::vector<map::Tile> others;
    auto next = tiles.begin();
    for (map::Tile tile = 0; tile < grid.size(); ++tile) {
        if (next != tiles.end() && *next == tile) {
            ++next;
        } else if (!grid.has(tile, map::Role::wall)) {
            others.push_back(tile);
        }
    }
    return others;
}

bool is_plain_wall(const Pieces& pieces) { return pieces.is_ground && pieces.symbol->roles.has(map::Role::wall); }

/// Areas that overlap would leave a hole, if they went round opposite ways.
void turn_clockwise(std::vector<map::Corner>& corners) {
    double twice_area = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const map::Corner from = corners[i], to = corners[(i + 1) % corners.size()];
        twice_area += from.x * to.y - to.x * from.y;
    }
    if (twice_area < 0) std::ranges::reverse(corners);
}

/// The true shapes of some things, in plain pixels.
struct Outlines {
    void add(map::Shape shape) {
        if (!shape.is_closed || shape.corners.size() < 3) {
            lines.push_back(open_line(std::move(shape.corners)));
            return;
        }
        turn_clockwise(shape.corners);
        areas.push_back(std::move(shape));
    }

    void add(const map::Level& level, const map::Thing& thing) {
        const map::Transform place = plain_from_grid(level);
        for (const map::Shape& shape : level.shapes_of(thing)) add(place(shape));
        if (thing.object != nullptr && !thing.object->track.empty())
            tracks.push_back(place(open_line(track_of(*thing.object))));
    }

    /// The edges of the areas that face up.
    [[nodiscard]] std::vector<map::Shape> tops() const {
        std::vector<map::Shape> edges;
        for (const map::Shape& area : areas) {
            for (std::size_t i = 0; i < area.corners.size(); ++i) {
                const map::Corner from = area.corners[i], to = area.corners[(i + 1) % area.corners.size()];
                if (to.x > from.x) edges.push_back(open_line({from, to}));
            }
        }
        return edges;
    }

    /// Copies of a motif that fill each area. They are stretched a little to fit, and keep inside one that is convex.
    [[nodiscard]] std::vector<map::Shape> pattern(const map::Shape& motif, map::Corner size) const {
        constexpr double most_along = 100;
        std::vector<map::Shape> copies;
        for (const map::Shape& area : areas) {
            const map::Box box = area.bounds();
            const double columns = std::clamp(std::round(box.width / size.x), 1.0, most_along);
            const double rows = std::clamp(std::round(box.height / size.y), 1.0, most_along);
            const map::Transform place =
                map::Transform::shift({box.x, box.y}) * map::Transform::scale({box.width / columns, box.height / rows});
            for (int row = 0; row < rows; ++row) {
                for (int column = 0; column < columns; ++column) {
                    const map::Corner cell{1.0 * column, 1.0 * row};
                    if (holds(area, place({cell.x + 0.5, cell.y + 0.5}))) copies.push_back(place(motif.moved(cell)));
                }
            }
        }
        return copies;
    }

    static bool holds(const map::Shape& area, map::Corner point) {
        bool is_inside = false;
        map::Corner from = area.corners.back();
        for (const map::Corner& to : area.corners) {
            const bool spans = (from.y > point.y) != (to.y > point.y);
            if (spans && point.x < std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y)))
                is_inside = !is_inside;
            from = to;
        }
        return is_inside;
    }

    std::vector<map::Shape> areas;
    std::vector<map::Shape> lines;   ///< of those that have no area
    std::vector<map::Shape> tracks;  ///< of those that move
};

double corners_in(const map::Thing& thing) {
    if (thing.fills_tile()) return tile_cost;
    const std::span<const map::Shape> shapes =
        thing.object != nullptr ? thing.object->shapes() : std::span(thing.layer->form_at(thing.tile)->shapes);
    std::size_t corners = thing.object != nullptr ? thing.object->track.size() : 0;
    for (const map::Shape& shape : shapes) corners += shape.corners.size();
    return static_cast<double>(corners);
}

double corners_in(const Pieces& pieces) {
    double corners = 0;
    for (const map::Thing& thing : pieces.things) corners += corners_in(thing);
    return std::max(corners, tile_cost * static_cast<double>(pieces.tiles.size()));
}

Scene terrain_scene(const Outlines& outlines, const Pieces& pieces) {
    const map::Role role = pieces.terrain != nullptr ? pieces.terrain->role : map::Role::floor;
    const map::Colour solid = ink(pieces.colour);
    Scene scene;
    scene.add(Figure{.shapes = outlines.areas,
                     .fill = ink(pieces.colour, role == map::Role::spring ? 0xE6 : 0x4D),
                     .title = pieces.symbol->name});
    if (role == map::Role::platform) scene.add(Figure{outlines.tops(), 0, solid, 2});
    if (role == map::Role::ladder)
        scene.add(Figure{outlines.pattern(map::Shape::rectangle({0, 0.4, 1, 0.3}), {20, 5}), solid});
    if (role == map::Role::hazard) scene.add(Figure{outlines.pattern({{{0, 1}, {0.5, 0}, {1, 1}}}, {10, 10}), solid});
    scene.add(Figure{outlines.lines, 0, solid, 2});
    scene.add(Figure{outlines.tracks, 0, solid, 1.5, 3});
    return scene;
}

/// Squares of that side, with the pieces' label.
Scene badges_scene(const Pieces& pieces, const std::vector<map::Corner>& centres, double side) {
    Figure squares = rounded_box({-side / 2, -side / 2, side, side}, side / 4, ink(pieces.colour));
    const map::Shape square = squares.shapes.front();
    squares.shapes = collect(centres, [&](map::Corner centre) { return square.moved(centre); });
    squares.title = pieces.symbol->name;
    Scene scene;
    scene.add(std::move(squares));
    const double size = side * (count_characters(pieces.label) > 1 ? 0.5 : 0.75);
    for (const map::Corner& centre : centres)
        scene.add(Label{pieces.label, centre, size, ink(palette::night), true, true});
    return scene;
}

/// A dark edge keeps a line clear on any art.
void add_edged_lines(Scene& scene, std::vector<map::Shape> lines, const Pieces& pieces, double width) {
    if (!pieces.is_ground) scene.add(Figure{lines, 0, ink(palette::night, 0x80), width + 1.5});
    scene.add(Figure{std::move(lines), 0, ink(pieces.colour, 0xE0), width, 0, pieces.symbol->name});
}

map::Box bounds_in_plain(const map::Level& level, const map::Thing& thing) {
    return bounds_of(map::frame_of(level.shapes_of(thing)).bounds(), plain_from_grid(level));
}

std::vector<map::Shape> placed_shapes(std::vector<map::Shape> shapes, const map::Transform& place) {
    for (map::Shape& shape : shapes) shape = place(std::move(shape));
    return shapes;
}

}  // namespace

LevelPainter::LevelPainter(const map::Level& level, const LevelView& view, double most_corners)
    : level_(level), view_(view), corners_left_(most_corners) {}

void LevelPainter::add_background(const map::Box& shown, double pixels) {
    if (level_.is_text) return;
    background_.add(Figure{{map::Shape::rectangle(view_.box)}, ink(palette::panel), ink(palette::panel_edge), 1});
    if (!level_.art) return;

    map::Art art = *level_.art;
    const map::Box wanted = bounds_of(shown, view_.from_art.inverse());
    const double right = std::min(art.area.x + art.area.width, std::ceil(wanted.x + wanted.width));
    const double bottom = std::min(art.area.y + art.area.height, std::ceil(wanted.y + wanted.height));
    art.area.x = std::max(art.area.x, std::floor(wanted.x));
    art.area.y = std::max(art.area.y, std::floor(wanted.y));
    art.area.width = right - art.area.x;
    art.area.height = bottom - art.area.y;
    if (art.area.width <= 0 || art.area.height <= 0) return;

    const double scale = std::min(zoom_of(view_.from_art), scale_within(art.area, pixels));
    const map::Transform place = view_.from_art * map::Transform::shift({art.area.x, art.area.y}) *
                                 map::Transform::scale({1 / scale, 1 / scale});
    background_.add(Inset{paint(art, scale), place});
}

void LevelPainter::add_reach(const std::vector<map::Tile>& in_reach) {
    const std::vector<map::Tile> tiles = level_.art ? other_open_tiles(level_.grid, in_reach) : in_reach;
    const map::Colour colour = reach_ink(level_.art != nullptr);
    if (!affords(tile_cost * static_cast<double>(tiles.size()))) return add_to_mosaic(tiles, colour);
    background_.add(Figure{placed_shapes(tile_areas(level_, tiles), view_.from_plain), colour});
}

void LevelPainter::add_things(const std::vector<Pieces>& all) {
    // The few come first, since a start or an exit matters more than one coin in a million.
    std::vector<const Pieces*> by_size = collect(all, [](const Pieces& pieces) { return &pieces; });
    std::ranges::stable_sort(by_size, {}, [](const Pieces* pieces) { return pieces->tiles.size(); });
    std::set<const Pieces*> afforded;
    for (const Pieces* pieces : by_size) {
        if (!level_.art && is_plain_wall(*pieces)) continue;
        const double each = pieces->is_ground ? 0 : pieces->terrain != nullptr ? pattern_cost : badge_cost;
        if (affords(corners_in(*pieces) + each * static_cast<double>(pieces->tiles.size()))) afforded.insert(pieces);
    }

    if (!level_.art) add_plain_walls();
    add_fences();
    for (const Pieces& pieces : all) {
        if (!level_.art && is_plain_wall(pieces)) continue;
        if (!afforded.contains(&pieces)) {
            const std::uint32_t colour = pieces.look != nullptr ? pieces.look->colour : pieces.colour;
            add_to_mosaic(pieces.tiles, ink(colour, level_.art || pieces.is_ground ? 0x50 : 0xB0));
        } else if (level_.art || pieces.is_ground || view_.tile() < smallest_plain_tile) {
            add_outlined(pieces);
        } else {
            add_plain(pieces);
        }
    }
}

void LevelPainter::shade(std::vector<map::Tile> tiles, map::Colour colour, const std::string& title) {
    if (!affords(tile_cost * static_cast<double>(tiles.size()))) return add_to_mosaic(tiles, colour);
    sort_and_drop_repeats(tiles);
    figures_.add(
        Figure{.shapes = placed_shapes(tile_areas(level_, tiles), view_.from_plain), .fill = colour, .title = title});
}

Scene LevelPainter::finish() {
    Scene scene = std::move(background_);
    if (!mosaic_.bytes.empty()) scene.add(Inset{std::move(mosaic_), view_.from_plain * plain_from_grid(level_)});
    scene.add(std::move(figures_));
    scene.add(std::move(badges_));
    return scene;
}

bool LevelPainter::affords(double corners) {
    if (corners > corners_left_) return false;
    corners_left_ -= corners;
    return true;
}

void LevelPainter::add_to_mosaic(const std::vector<map::Tile>& tiles, map::Colour colour) {
    constexpr std::array<std::uint8_t, 4> white{0xFF, 0xFF, 0xFF, 0xFF};
    mosaic_.width = level_.grid.width();
    mosaic_.height = level_.grid.height();
    mosaic_.bytes.resize(std::size_t{4} * level_.grid.size());
    for (const map::Tile tile : tiles) blend(&mosaic_.bytes[std::size_t{4} * tile], white.data(), 1, colour);
}

/// As the player meets them: in their true shapes, or else as the tiles that they block.
void LevelPainter::add_plain_walls() {
    const auto is_wall = [](const map::Symbol& symbol) { return symbol.roles.has(map::Role::wall); };
    const bool is_square = level_.tiling == map::Tiling::square;
    const bool is_shaped = is_square && has_true_shapes(*level_.legend);
    std::vector<map::Tile> tiles = level_.grid.find_all(map::Role::wall);
    double corners = 2 * tile_cost * static_cast<double>(tiles.size());
    if (is_shaped) level_.each_thing(is_wall, [&](const map::Thing& thing) { corners += corners_in(thing); });
    if (!affords(corners)) return add_to_mosaic(tiles, ink(palette::rock));
    if (is_square && !is_shaped) return figures_.add(walls_scene(level_.grid), view_.from_plain);

    Outlines outlines;
    if (is_shaped) {
        tiles.clear();
        level_.each_thing(is_wall, [&](const map::Thing& thing) {
            if (!thing.fills_tile()) {
                outlines.add(level_, thing);
            } else if (level_.grid.has(thing.tile, map::Role::wall)) {  // Or else something opens it.
                tiles.push_back(thing.tile);
            }
        });
        sort_and_drop_repeats(tiles);
    }
    for (map::Shape& area : tile_areas(level_, tiles)) outlines.add(std::move(area));
    Scene walls;
    walls.add(Figure{std::move(outlines.areas), ink(palette::rock)});
    walls.add(Figure{std::move(outlines.lines), 0, ink(palette::rock), 2});
    figures_.add(std::move(walls), view_.from_plain);
}

void LevelPainter::add_fences() {
    if (level_.tiling != map::Tiling::square || has_true_shapes(*level_.legend)) return;
    std::vector<map::Tile> tiles;
    for (map::Tile tile = 0; tile < level_.fences.size(); ++tile) {
        if (!level_.fences[tile].empty()) tiles.push_back(tile);
    }
    if (!affords(tile_cost * static_cast<double>(tiles.size()))) return add_to_mosaic(tiles, ink(palette::rock, 0x80));
    const double width = std::clamp(view_.tile() * 0.15, 1.0, 3.0);
    figures_.add(Figure{placed_shapes(fence_lines(level_), view_.from_plain), 0, ink(palette::wall_edge), width});
}

/// On a grid, each tile has a badge. A thing in its true shape has one in its middle.
void LevelPainter::add_plain(const Pieces& pieces) {
    std::vector<map::Corner> centres = collect(pieces.tiles, [&](map::Tile tile) { return centre_in(level_, tile); });
    if (pieces.look != nullptr) return figures_.add(look_scene(*pieces.look, centres), view_.from_plain);

    Outlines outlines;
    if (pieces.things.empty() && pieces.terrain != nullptr) {
        for (const map::Tile tile : pieces.tiles) outlines.add(tile_areas(level_, {tile}).front());
    }
    if (!pieces.things.empty()) centres.clear();
    for (const map::Thing& thing : pieces.things) {
        outlines.add(level_, thing);
        const map::Box box = bounds_in_plain(level_, thing);
        centres.push_back({box.x + box.width / 2, box.y + box.height / 2});
    }
    figures_.add(terrain_scene(outlines, pieces), view_.from_plain);
    if (pieces.terrain == nullptr) figures_.add(badges_scene(pieces, centres, sample_box.width), view_.from_plain);
}

/// A line round each mass of them. All but the ground have a small badge on its corner.
void LevelPainter::add_outlined(const Pieces& pieces) {
    Outlines outlines;
    std::vector<map::Tile> tiles = pieces.things.empty() ? pieces.tiles : std::vector<map::Tile>();
    std::vector<map::Corner> corners;
    for (const map::Thing& thing : pieces.things) {
        if (thing.fills_tile()) {
            tiles.push_back(thing.tile);
            continue;
        }
        outlines.add(level_, thing);
        const map::Box box = bounds_in_plain(level_, thing);
        corners.push_back(view_.from_plain({box.x, box.y}));
    }
    sort_and_drop_repeats(tiles);
    for (const map::Tile tile : tiles) {
        const auto is_alike = [&](map::Point at) {
            return level_.grid.contains(at) && std::ranges::binary_search(tiles, level_.grid.tile(at));
        };
        const map::Point at = level_.grid.point(tile);
        if (is_alike({at.x - 1, at.y}) || is_alike({at.x, at.y - 1})) continue;
        const map::Corner centre = centre_in(level_, tile);
        corners.push_back(view_.from_plain({centre.x - 10, centre.y - 10}));
    }

    std::vector<map::Shape> lines = tile_borders(level_, tiles);
    std::ranges::move(outlines.areas, std::back_inserter(lines));
    std::ranges::move(outlines.lines, std::back_inserter(lines));
    Pieces style{
        .symbol = pieces.symbol, .label = pieces.label, .colour = pieces.colour, .is_ground = pieces.is_ground};
    if (pieces.look != nullptr) {
        style.label = pieces.look->glyph;
        style.colour = pieces.look->colour;
    }
    const double width = std::clamp(view_.tile() / 24, 0.6, 2.0);
    add_edged_lines(figures_, placed_shapes(std::move(lines), view_.from_plain), style, width);
    figures_.add(Figure{placed_shapes(std::move(outlines.tracks), view_.from_plain), 0, ink(style.colour), 1.5, 3});

    // Where tiles are small, more badges than this would hide the level.
    const bool has_room = view_.tile() >= 2 * smallest_plain_tile || corners.size() <= 100;
    if (!pieces.is_ground && pieces.terrain == nullptr && has_room)
        badges_.add(badges_scene(style, corners, std::clamp(view_.tile() * 0.4, 11.0, 16.0)));
}

Scene key_sample(const Pieces& pieces, bool is_over_art) {
    if (!pieces.is_ground && pieces.terrain == nullptr) return badges_scene(pieces, {map::Corner()}, sample_box.width);
    Scene scene;
    if (!is_over_art && is_plain_wall(pieces)) {
        scene.add(Figure{{map::Shape::rectangle(sample_box)}, ink(palette::rock)});
    } else if (is_over_art || pieces.is_ground) {
        add_edged_lines(scene, {map::Shape::rectangle(padded(sample_box, -1))}, pieces, 2);
    } else {
        scene = terrain_scene({.areas = {map::Shape::rectangle(sample_box)}}, pieces);
    }
    return scene;
}

Scene reach_sample(bool is_over_art) {
    Scene scene;
    if (is_over_art) scene.add(Figure{{map::Shape::rectangle(sample_box)}, ink(palette::rock)});
    scene.add(Figure{{map::Shape::rectangle(sample_box)}, reach_ink(is_over_art)});
    return scene;
}

}  // namespace mazekit::draw
