#include "mazekit/map/world/world.hpp"

namespace mazekit::map {

World::World(std::vector<LevelPtr> levels) : starts(levels.front()->players), levels_(std::move(levels)) {
    if (!starts.empty()) entry = Entry::player;
    for (const LevelPtr& level : levels_) {
        firsts_.push_back(size() + level->grid.size());
        if (unread_file.empty()) unread_file = level->broken_layout;
    }
    std::vector<const Placement*> placements;
    std::vector<std::size_t> placed;
    for (std::size_t level = 0; level < levels_.size(); ++level) {
        for (const Placement& own : levels_[level]->placements) {
            placements.push_back(&own);
            placed.push_back(level);
        }
    }
    each_meeting(placements, [&](std::size_t a, std::size_t b) {
        if (!touch(*placements[a], *placements[b])) return;
        join(placed[a], *placements[a], placed[b], *placements[b]);
        join(placed[b], *placements[b], placed[a], *placements[a]);
    });
}

/// A step off an edge goes to whatever is half a pixel past the middle of the tile's side.
void World::join(std::size_t from, const Placement& own, std::size_t to, const Placement& other) {
    const Grid &grid = levels_[from]->grid, &next = levels_[to]->grid;
    const auto cross = [&](Point tile, Direction way, double x, double y) {
        x += own.area.x - other.area.x;
        y += own.area.y - other.area.y;
        if (x < 0 || y < 0 || x >= other.area.width || y >= other.area.height) return;
        const Point there{std::min(static_cast<int>(x / other.tile_width), next.width() - 1),
                          std::min(static_cast<int>(y / other.tile_height), next.height() - 1)};
        borders_[index(way)].emplace(place(from, grid.tile(tile)), place(to, next.tile(there)));
    };
    for (int y = 0; y < grid.height(); ++y) {
        const double middle = std::min((y + 0.5) * own.tile_height, own.area.height - 0.5);
        cross({0, y}, Direction::left, -0.5, middle);
        cross({grid.width() - 1, y}, Direction::right, own.area.width + 0.5, middle);
    }
    for (int x = 0; x < grid.width(); ++x) {
        const double middle = std::min((x + 0.5) * own.tile_width, own.area.width - 0.5);
        cross({x, 0}, Direction::up, middle, -0.5);
        cross({x, grid.height() - 1}, Direction::down, middle, own.area.height + 0.5);
    }
}

void World::pass_bad_links() {
    for (Link& link : links_) link.problem.clear();
}

void World::leave_out(std::size_t level, const Thing& thing) {
    left_out_.emplace(place(level, thing.tile), thing.symbol->id);
}

Roles World::roles(Place place) const {
    const auto [level, tile] = find(place);
    return levels_[level]->grid.roles()[tile];
}

bool World::has(Roles any) const {
    return std::ranges::any_of(levels_, [&](const LevelPtr& level) { return level->grid.has(any); });
}

std::array<Place, 4> World::around(Place place) const {
    const auto [level, tile] = find(place);
    std::array<Place, 4> places = levels_[level]->grid.around(tile, firsts_[level]);
    for (const Direction way : levels_[level]->grid.edges(tile)) {
        const auto beyond = borders_[index(way)].find(place);
        if (beyond != borders_[index(way)].end()) places[index(way)] = beyond->second;
    }
    if (!has_fences_) return places;
    for (const Direction way : directions) {
        Place& next = places[index(way)];
        if (next == nowhere) continue;
        const auto [next_level, next_tile] = find(next);
        if (levels_[level]->is_fenced(tile, way) || levels_[next_level]->is_fenced(next_tile, opposite(way)))
            next = nowhere;
    }
    return places;
}

std::vector<Place> World::border_places() const {
    std::vector<Place> places;
    for (const auto& borders : borders_) {
        for (const auto& [place, beyond] : borders) places.push_back(place);
    }
    return places;
}

std::pair<std::size_t, Corner> World::feet_of_start(std::size_t start) const {
    const auto [index, tile] = find(starts[start]);
    const Level& level = *levels_[index];
    for (const Thing& thing : level.things(Role::player)) {
        if (thing.tile == tile && thing.object != nullptr) return {index, thing.object->outline.shape.feet()};
    }
    return {index, {level.grid.point(tile).x + 0.5, level.grid.point(tile).y + 1.0}};
}

std::string World::position(Place place, std::size_t from) const {
    const auto [own, tile] = find(place);
    const Level& level = *levels_[own];
    if (own == from) return level.position(tile);
    return level.position(tile) + " in " + level.title();
}

}  // namespace mazekit::map
