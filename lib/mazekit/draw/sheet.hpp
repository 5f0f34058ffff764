#pragma once

#include <vector>

#include "mazekit/map/model/transform.hpp"
#include "mazekit/map/moves/graph.hpp"

/// A level's plain pixels are those of its plain look, in which its first tile is centred on the origin.
namespace mazekit::draw {

/// Where a level is in a picture.
struct LevelView {
    /// In its art's own pixels or, if it has none, in plain ones.
    static LevelView of(const map::Level& level);

    [[nodiscard]] LevelView moved(const map::Transform& place) const;
    /// The side of a square that is as large as a tile.
    [[nodiscard]] double tile() const;

    map::Transform from_plain;
    map::Transform from_art;
    map::Box box;  ///< round its tiles and its art
};

/// How many times to enlarge that area of a view: so that small art can be made out, and large levels fit.
double zoom_for(const LevelView& view, const map::Box& area);

/// Where the parts of a world are in a picture, in its pixels.
class Sheet {
public:
    /// Levels of one layout keep their places in it, and the rest lie near what they link to.
    explicit Sheet(const map::World& world);

    /// Widens whole() to take in the step's path.
    void make_room_for(const map::Step& step);

    [[nodiscard]] const map::World& world() const { return world_; }
    [[nodiscard]] const LevelView& view(std::size_t level) const { return views_[level]; }
    [[nodiscard]] const LevelView& view_at(map::Place place) const { return views_[world_.find(place).first]; }
    [[nodiscard]] const map::Box& whole() const { return whole_; }

    [[nodiscard]] map::Corner centre(map::Place place) const;
    /// How far a step on a grid goes.
    [[nodiscard]] map::Corner stride(const map::Step& step) const;
    /// Less the points that are too near the one before to show.
    [[nodiscard]] std::vector<map::Corner> path(const map::Step& step) const;

private:
    const map::World& world_;
    std::vector<LevelView> views_;  ///< by level
    map::Box whole_;
};

/// In plain pixels.
map::Corner centre_in(const map::Level& level, map::Tile tile);

/// To plain pixels from tiles, as the grid numbers them. In a staggered level, it is for those that are not shifted.
map::Transform plain_from_grid(const map::Level& level);

/// Whether it lies half a tile further on, in a staggered or hexagonal level.
bool is_shifted(const map::Level& level, map::Tile tile);

/// The plain pixels round some tiles, as the grid numbers them, with room for those that are shifted.
map::Box plain_box(const map::Level& level, const map::Box& tiles);

}  // namespace mazekit::draw
