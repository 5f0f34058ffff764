#include "mazekit/draw/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/rooms.hpp"

namespace mazekit::draw {
namespace {

/// In tiles, from one centre to the next. Diamonds stand twice as far apart along their rows as across them.
map::Corner pitch_of(const map::Level& level) {
    if (level.tiling != map::Tiling::staggered) return {1, 1};
    return level.stagger.shifts_columns ? map::Corner{1, 2} : map::Corner{2, 1};
}

/// In tiles, how far a shifted tile is from where it would be.
map::Corner shift_of(const map::Level& level) {
    if (level.tiling == map::Tiling::square) return {};
    const map::Corner pitch = pitch_of(level);
    return level.stagger.shifts_columns ? map::Corner{0, pitch.y / 2} : map::Corner{pitch.x / 2, 0};
}

map::Box plain_box_of_all(const map::Level& level) {
    return plain_box(level, {0, 0, 1.0 * level.grid.width(), 1.0 * level.grid.height()});
}

/// Where it is among the levels of its layout.
LevelView view_in_layout(const map::Level& level) {
    const LevelView view = LevelView::of(level);
    if (level.placements.empty()) return view;
    const map::Placement& at = level.placements.front();
    const map::Corner unit = level.art ? map::Corner{1, 1} : map::Corner{tile_size / at.tile_width, tile_size / at.tile_height};
    const map::Box tiles = bounds_of(plain_box_of_all(level), view.from_plain);
    const double margin = level.art ? 0 : tile_size / 2;
    return view.moved(map::Transform::shift({at.area.x * unit.x - tiles.x - margin, at.area.y * unit.y - tiles.y - margin}));
}

std::vector<LevelView> lay_out_levels(const map::World& world) {
    std::vector<LevelView> views;
    std::vector<map::Box> rooms;  // A whole layout is one.
    std::vector<std::size_t> room_of;
    std::map<std::string, std::size_t> layouts;
    for (const map::LevelPtr& level : world.levels()) {
        const map::Box box = views.emplace_back(view_in_layout(*level)).box;
        std::size_t room = rooms.size();
        if (!level->placements.empty()) room = layouts.try_emplace(level->placements.front().layout, room).first->second;
        if (room == rooms.size()) rooms.push_back(box);
        rooms[room] = box_round(rooms[room], box);
        room_of.push_back(room);
    }

    const auto centre = [&](std::size_t level, map::Tile tile) {
        return views[level].from_plain(centre_in(*world.levels()[level], tile));
    };
    std::vector<Passage> passages;
    for (const map::Link& link : world.links()) {
        if (link.arrival == map::nowhere) continue;
        const auto [level, tile] = world.find(link.arrival);
        passages.push_back({room_of[link.level], centre(link.level, link.object->middle), room_of[level], centre(level, tile)});
    }
    const std::vector<map::Corner> shifts = arrange_rooms(rooms, passages, 2 * views.front().tile());
    for (std::size_t level = 0; level < views.size(); ++level) {
        const map::Corner by = shifts[room_of[level]];
        views[level] = views[level].moved(map::Transform::shift({std::round(by.x), std::round(by.y)}));
    }
    return views;
}

map::Box box_round_views(const std::vector<LevelView>& views) {
    map::Box whole = views.front().box;
    for (const LevelView& view : views) whole = box_round(whole, view.box);
    return whole;
}

}  // namespace

LevelView LevelView::of(const map::Level& level) {
    if (!level.art) return {.box = plain_box_of_all(level)};
    const map::Transform from_plain = level.art->from_tiles * map::Transform::shift({1.0 * level.origin.x, 1.0 * level.origin.y}) *
                                      plain_from_grid(level).inverse();
    return {.from_plain = from_plain, .box = box_round(level.art->area, bounds_of(plain_box_of_all(level), from_plain))};
}

LevelView LevelView::moved(const map::Transform& place) const {
    return {place * from_plain, place * from_art, bounds_of(box, place)};
}

double LevelView::tile() const { return tile_size * zoom_of(from_plain); }

double zoom_for(const LevelView& view, const map::Box& area) {
    constexpr double good_tile = 29, largest_tile = 64, good_side = 2600;
    if (view.tile() > largest_tile) return std::min(largest_tile / view.tile(), scale_within(area, most_pixels));
    // Only a whole number keeps pixel art even.
    const double enlarged = std::min(std::round(good_tile / view.tile()), std::floor(good_side / std::max(area.width, area.height)));
    return enlarged > 1 ? enlarged : scale_within(area, most_pixels);
}

Sheet::Sheet(const map::World& world) : world_(world), views_(lay_out_levels(world)) {
    const double zoom = zoom_for(views_.front(), box_round_views(views_));
    for (LevelView& view : views_) view = view.moved(map::Transform::scale({zoom, zoom}));
    whole_ = box_round_views(views_);
}

void Sheet::make_room_for(const map::Step& step) {
    for (const map::Corner& point : path(step)) whole_ = box_round(whole_, {point.x, point.y, 0, 0});
}

map::Corner Sheet::centre(map::Place place) const {
    const auto [level, tile] = world_.find(place);
    return views_[level].from_plain(centre_in(*world_.levels()[level], tile));
}

map::Corner Sheet::stride(const map::Step& step) const {
    const map::Level& level = *world_.levels()[world_.find(step.from).first];
    const map::Corner pitch = pitch_of(level);
    const map::Corner shift = step.heading.x != 0 && step.heading.y != 0 ? shift_of(level) : map::Corner();
    const map::Corner tiles{step.heading.x * (pitch.x - shift.x), step.heading.y * (pitch.y - shift.y)};
    return view_at(step.from).from_plain.turned({tiles.x * tile_size, tiles.y * tile_size});
}

std::vector<map::Corner> Sheet::path(const map::Step& step) const {
    const std::size_t level = world_.find(step.from).first;
    const map::Transform place = views_[level].from_plain * plain_from_grid(*world_.levels()[level]);
    std::vector<map::Corner> points;
    for (const map::Corner& feet : step.path) {
        const map::Corner point = place(feet);
        const bool is_near = !points.empty() && std::hypot(point.x - points.back().x, point.y - points.back().y) < 1;
        if (!is_near || &feet == &step.path.back()) points.push_back(point);
    }
    return points;
}

map::Corner centre_in(const map::Level& level, map::Tile tile) {
    const map::Point at = level.grid.point(tile);
    const map::Corner pitch = pitch_of(level), shift = is_shifted(level, tile) ? shift_of(level) : map::Corner();
    return {(at.x * pitch.x + shift.x) * tile_size, (at.y * pitch.y + shift.y) * tile_size};
}

map::Transform plain_from_grid(const map::Level& level) {
    const map::Corner pitch = pitch_of(level);
    return map::Transform::scale({pitch.x * tile_size, pitch.y * tile_size}) * map::Transform::shift({-0.5, -0.5});
}

map::Box plain_box(const map::Level& level, const map::Box& tiles) {
    map::Box box = bounds_of(tiles, plain_from_grid(level));
    box.width += shift_of(level).x * tile_size;
    box.height += shift_of(level).y * tile_size;
    return box;
}

bool is_shifted(const map::Level& level, map::Tile tile) {
    const int line = level.stagger.shifts_columns ? level.shown(tile).x : level.shown(tile).y;
    return level.tiling != map::Tiling::square && (line % 2 == 0) == level.stagger.shifts_even;
}

}  // namespace mazekit::draw
