#pragma once

#include <map>
#include <set>

#include "mazekit/map/model/level.hpp"

namespace mazekit::map {

/// What a legend's maps have in them, so that a name which is misspelt on either side can be told.
struct Census {
    std::map<std::string, std::set<std::string>> texts;  ///< by "layer", "tileset", "class", "name" and "level"
    std::set<std::string> properties;                    ///< each as "prop.NAME" or "tag.NAME"
    std::set<SymbolId> used;
    std::vector<std::string> started;  ///< the levels that the legend's `start` names
    std::size_t levels = 0;
    std::size_t levels_with_walls = 0;

    void add(const Traits& traits);
    void add(const Census& other);
};

/// For these, `census` is of all the legend's maps.
void check_unused_symbols(const Legend& legend, const Census& census, Findings& findings);
void check_coded_start(const Legend& legend, const Census& census, Findings& findings);
/// `bare` are the tops of levels that have no wall.
void check_walls(const Legend& legend, const Census& census, const std::vector<Spot>& bare, Findings& findings);

}  // namespace mazekit::map
