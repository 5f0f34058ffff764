#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "mazekit/map/world/world.hpp"
#include "mazekit/sim/picture.hpp"

namespace mazekit::draw {

/// A game's own looks for some roles, each dealt in turn. They are used where a legend has one of those roles besides
/// the player.
using RoleLooks = std::map<map::Role, std::vector<sim::Look>>;

/// How a role is shown that is part of the ground, for a player with a size.
struct TerrainLook {
    map::Role role;
    std::uint32_t colour;
    const char* glyph;
};

/// The things of one symbol that look the same.
struct Pieces {
    const map::Symbol* symbol = nullptr;
    const sim::Look* look = nullptr;  ///< if there is none, they are shown as `label` in `colour`
    std::string label;                ///< up to three characters
    std::uint32_t colour = 0;
    std::vector<map::Tile> tiles;
    const TerrainLook* terrain = nullptr;  ///< if there is one, their shapes show what they are
    std::vector<map::Thing> things;        ///< if they are shown in their true shapes, and are not too many
    bool is_ground = false;  ///< it is only wall or floor
};

/// Decides how the things of a legend are shown, in every medium.
class LegendKey {
public:
    /// `with_ground` takes in a map's symbols that are only wall or floor.
    LegendKey(const map::Legend& legend, const RoleLooks& looks, bool with_ground = false);

    /// All that is shown of a level, with what should be on top last.
    std::vector<Pieces> pieces(const map::Level& level);

    /// Those that pieces() has given whose label needs explaining, in the legend's order.
    [[nodiscard]] std::vector<Pieces> entries() const;

private:
    struct Style {
        Pieces sample;
        const std::vector<sim::Look>* looks = nullptr;
        bool is_drawn = false;
        std::set<std::string> labels;  ///< that have been used. A one-way thing has one for each way that it is turned
    };

    std::vector<Style> styles_;  ///< by symbol
    bool needs_key_ = true;
};

/// Whether its player has a size, and so meets things in their true shapes.
inline bool has_true_shapes(const map::Legend& legend) { return legend.movement.kind != map::Movement::Kind::grid; }

/// Whether a thin wall parts the tile from the next one that way, and neither is a wall itself.
bool shows_fence(const map::Level& level, map::Tile tile, map::Direction way);

/// In tiles, the way that the middle of a moving platform's top goes. Anything else has none.
std::vector<map::Corner> track_of(const map::Object& object);

/// What a drawing of several levels calls one.
std::string caption_of(const map::Level& level);

}  // namespace mazekit::draw
