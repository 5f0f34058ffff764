#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "mazekit/bt/forest.hpp"
#include "mazekit/owl/catalogue.hpp"

namespace mazekit::owl {

/// One edit, and each place that it changes.
struct Change {
    enum class From : std::uint8_t { project, tree, machine };

    struct Place {
        Spot spot;  ///< in the new files, or in the old for what is gone
        std::string name;
    };

    std::string what;  ///< such as "MoveTo.Speed 50 -> 80"
    From from = From::tree;
    std::string_view noun;  ///< of each place, such as "node"; empty for whole files
    std::vector<Place> places;
};

/// Gathers the places of each edit.
class Changes {
public:
    void add(const std::string& what, Change::From from, std::string_view noun, Change::Place place);

    /// Those that come from the project are first, since no tree's file shows them.
    std::vector<Change> take();

private:
    std::vector<Change> changes_;
    std::map<std::tuple<std::string, Change::From, std::string_view>, std::size_t> positions_;
};

/// "50 -> 80".
std::string arrow(const Json& before, const Json& after);

/// Calls `visit(key, before, after)` where two objects differ. A missing key counts as null.
template <class Visit>
void each_difference(const Json::Object& before, const Json::Object& after, Visit visit) {
    std::map<std::string_view, std::pair<Json, Json>> pairs;
    for (const auto& [key, value] : before) pairs[key].first = value;
    for (const auto& [key, value] : after) pairs[key].second = value;
    for (const auto& [key, pair] : pairs) {
        if (pair.first != pair.second) visit(key, pair.first, pair.second);
    }
}

/// For each element of a list of items, types or transitions, its old self or null.
std::vector<const Json*> pair_up(const Json& before, const Json& after);

/// One copy of a folder.
struct Snapshot {
    std::string folder;
    bt::Forest forest;
    Findings findings;
    /// By name: trees that were not read, since the other copy has the same text, with this copy's types for them.
    std::map<std::string, CataloguePtr> unread_twins;

    /// The same for a file in both copies.
    [[nodiscard]] std::string name_of(const std::string& path) const;
};

/// What differs between the resolved trees.
void diff_trees(const Snapshot& before, const Snapshot& after, Changes& changes);

/// The errors in `after`, less those that were at the same place before, however that has moved in its file.
Findings new_errors(const Snapshot& before, const Snapshot& after);

}  // namespace mazekit::owl
