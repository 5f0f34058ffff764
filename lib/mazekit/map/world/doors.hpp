#pragma once

#include <vector>

#include "mazekit/map/world/world.hpp"

namespace mazekit::map {

/// A thing that needs keys. Where they are spent, things of one symbol and the same terms that share an edge are one
/// door.
struct Door {
    const Symbol* symbol;
    KeyTerms terms;
    Place place;  ///< of its first thing
    std::vector<Place> places;
    std::vector<std::pair<std::size_t, Thing>> things;  ///< with their levels
    /// The same for doors that all open together, as those do in one level that are alike and spend nothing. Groups
    /// are numbered from 0, in the order in which they first come.
    std::uint32_t group = 0;
};

/// Those of a level on its own, whose places are its tiles.
std::vector<Door> find_doors(const Level& level);

/// Level by level. One door can lie across the edge between two.
std::vector<Door> find_doors(const World& world);

/// How many things of each symbol it has. A door counts once, and a member of a range counts as the range.
std::vector<std::size_t> count_symbols(const Level& level);

}  // namespace mazekit::map
