#include "mazekit/map/init/terrain.hpp"

#include "mazekit/core/limits.hpp"

namespace mazekit::map::init {
namespace {

/// In tiles. Things are placed by hand, and are often this far into the ground or above it.
constexpr double slack = 0.3;

}  // namespace

void Terrain::Cover::add(Point at) {
    if (at.x >= 0 && at.y >= 0 && at.x < width && at.y < height) tiles[at.y * width + at.x] = true;
}

bool Terrain::Cover::has(double x, double y) const {
    return x >= 0 && y >= 0 && x < width && y < height && tiles[int(y) * width + int(x)];
}

double Terrain::Cover::part(int x, int y, int across, int down) const {
    double covered = 0;
    for (int row = y; row < y + down; ++row) {
        for (int column = x; column < x + across; ++column) covered += has(column, row) ? 1 : 0;
    }
    return covered / std::max(1, across * down);
}

Terrain::Terrain(const Evidence& evidence, const Groups& groups) {
    const auto cover_of = [&](std::size_t number) -> Cover& {
        const Room& room = evidence.rooms()[number];
        Cover& cover = covers_.try_emplace(number, Cover{room.width, room.height}).first->second;
        cover.tiles.resize(std::size_t(room.width) * room.height);
        return cover;
    };
    std::size_t work = 0;
    for (const Group* group : groups) {
        for (const auto& [room, points] : group->cells) {
            Cover& cover = cover_of(room);
            for (const Point point : points) cover.add(point);
        }
        for (const Sighting& object : group->objects) {
            Cover& cover = cover_of(object.room);
            for (const Shape& shape : object.shapes) work += shape.cost(cover.width, cover.height);
            if (work > limits::tiles) return;
            for (const Tile tile : covered_tiles(object.shapes, cover.width, cover.height)) cover.tiles[tile] = true;
        }
    }
}

double Terrain::part_of(const std::vector<Sighting>& things,
                        const std::function<bool(const Cover&, Corner, const Box&)>& holds) const {
    double all = 0, holding = 0;
    for (const Sighting& thing : things) {
        const auto cover = covers_.find(thing.room);
        if (cover == covers_.end()) continue;
        const Box& box = thing.box;
        ++all;
        holding += holds(cover->second, {box.x + box.width / 2, box.y + box.height}, box) ? 1 : 0;
    }
    return holding / std::max(1.0, all);
}

double Terrain::buries(const std::vector<Sighting>& things) const {
    return part_of(things, [](const Cover& cover, Corner feet, const Box& box) {
        return cover.has(feet.x, feet.y - std::max(slack, box.height / 2));
    });
}

double Terrain::catches(const std::vector<Sighting>& things) const {
    return part_of(things, [](const Cover& cover, Corner feet, const Box&) {
        constexpr std::array falls{0, 1, 2, 3};
        return !cover.has(feet.x, feet.y - slack) &&
               std::ranges::any_of(falls, [&](int fall) { return cover.has(feet.x, feet.y + slack + fall); });
    });
}

double Terrain::bears(const std::vector<Sighting>& things) const {
    return part_of(things, [](const Cover& cover, Corner feet, const Box&) {
        return cover.has(feet.x, feet.y + 0.5 + slack) && !cover.has(feet.x, feet.y - slack) &&
               !cover.has(feet.x, feet.y - slack - 1);
    });
}

bool Terrain::in_most_rooms(const std::function<bool(const Cover&)>& holds) const {
    return 2 * std::ranges::count_if(covers_, [&](const auto& each) { return holds(each.second); }) >
           std::ssize(covers_);
}

bool Terrain::fills() const {
    return in_most_rooms([](const Cover& cover) { return cover.part(0, 0, cover.width, cover.height) > 0.95; });
}

bool Terrain::surrounds() const {
    return in_most_rooms([](const Cover& cover) {
        const int width = cover.width, height = cover.height;
        const double least = std::min({cover.part(0, 0, width, 1), cover.part(0, height - 1, width, 1),
                                       cover.part(0, 0, 1, height), cover.part(width - 1, 0, 1, height)});
        return least > 0.7 && cover.part(1, 1, width - 2, height - 2) < 0.6;
    });
}

bool Terrain::lies_low() const {
    return in_most_rooms([](const Cover& cover) {
        return cover.part(0, cover.height - 1, cover.width, 1) > 0.5 && cover.part(0, 0, cover.width, 1) < 0.2;
    });
}

}  // namespace mazekit::map::init
