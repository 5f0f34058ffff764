#include <algorithm>

#include "mazekit/map/moves/stages.hpp"

namespace mazekit::map {
namespace {

/// Steps to any tile that shares a side, whatever its shape, and maybe diagonally between square ones.
class CompassGraph final : public TileGraph {
public:
    enum class Diagonals : std::uint8_t { never, as_a_gift, always };

    CompassGraph(const World& of, Diagonals diagonals)
        : TileGraph(of, compass.size()), diagonals_(diagonals), is_door_(world.size()) {
        for (const Door& door : find_doors(world)) {
            for (const Place place : door.places) is_door_[place] = true;
        }
    }

    [[nodiscard]] bool is_gift(Place from, std::uint8_t action) const override {
        return diagonals_ == Diagonals::as_a_gift && action >= directions.size() && is_square(from);
    }

private:
    [[nodiscard]] bool is_square(Place place) const {
        return world.levels()[world.find(place).first]->tiling == Tiling::square;
    }

    [[nodiscard]] Neighbours neighbours(Place place) const override {
        Neighbours around = sides(world, place);
        if (diagonals_ == Diagonals::never || !is_square(place)) return around;
        for (std::size_t way = directions.size(); way < compass.size(); ++way) {
            const unsigned across = index(compass[way].x < 0 ? Direction::left : Direction::right);
            const unsigned along = index(compass[way].y < 0 ? Direction::up : Direction::down);
            if (!has_no_corner(around[across]) || !has_no_corner(around[along])) continue;
            // Where levels meet whose tiles differ in size, the two ways round may end apart.
            const Place to = world.around(around[across])[along];
            if (to == world.around(around[along])[across]) around[way] = to;
        }
        return around;
    }

    /// A door has a frame, even once it is open, so nobody slips between two that are locked.
    [[nodiscard]] bool has_no_corner(Place place) const {
        return place != nowhere && !world.roles(place).has(solid) && !is_door_[place];
    }

    Diagonals diagonals_;
    std::vector<bool> is_door_;  ///< by place
};

}  // namespace

std::unique_ptr<MoveGraph> make_diagonal_graph(const World& world) {
    return with_stages(std::make_unique<CompassGraph>(world, CompassGraph::Diagonals::always), false);
}

std::unique_ptr<MoveGraph> make_compass_graph(const World& world) {
    using Diagonals = CompassGraph::Diagonals;
    const Legend& legend = *world.levels().front()->legend;
    Diagonals diagonals = legend.movement.directions == 8 ? Diagonals::always : Diagonals::never;
    if (diagonals == Diagonals::never && std::ranges::any_of(legend.symbols, gives_diagonals)) {
        // A player who comes from some other world may have taken anything.
        diagonals = world.entry == World::Entry::player ? Diagonals::as_a_gift : Diagonals::always;
    }
    return with_stages(std::make_unique<CompassGraph>(world, diagonals), diagonals == Diagonals::as_a_gift);
}

}  // namespace mazekit::map
