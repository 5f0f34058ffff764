#pragma once

#include "mazekit/map/moves/buckets.hpp"
#include "mazekit/map/world/doors.hpp"

namespace mazekit::map {

/// Somewhere that the player can be; see MoveGraph.
using Node = std::uint32_t;
inline constexpr Node no_node = UINT32_MAX;

/// The number of a door, key, goal, region or state.
using Id = std::uint32_t;
inline constexpr Id no_id = UINT32_MAX;

/// A thing that a message may have to name.
struct Named {
    Place place = nowhere;
    const Symbol* symbol = nullptr;  ///< null if there is no such thing
};

/// What a door asks for of one kind of key. A door that needs several kinds has a lock for each, at the same nodes.
struct Lock : Named {
    Id kind = no_id;  ///< of key
    int count = 1;    ///< how many it takes. One that spends none takes 1 or, if it is always open, 0
    bool spends = false;
    Id first = no_id;  ///< of its door's locks
};

/// Keys that open the same locks.
struct KeyKind {
    const Symbol* symbol = nullptr;
    std::string match;  ///< as in KeyTerms
};

class MoveGraph;

/// A world's doors and keys, and the nodes that they are at.
struct Locks {
    Locks() = default;
    explicit Locks(const MoveGraph& graph);

    std::vector<KeyKind> kinds;                             ///< those that some lock takes
    std::vector<Id> keys;                                   ///< each one's kind
    std::vector<std::pair<std::size_t, Thing>> key_things;  ///< by key, with their levels
    std::vector<Lock> doors;
    Buckets<Id> keys_at, doors_at;  ///< by node, each sorted
};

/// For entries that may repeat and come in any order.
Buckets<Id> by_node(const MoveGraph& graph, Buckets<Id>::Entries entries);

}  // namespace mazekit::map
