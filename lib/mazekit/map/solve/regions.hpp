#pragma once

#include "mazekit/map/solve/play.hpp"

namespace mazekit::map {

/// Nodes that all lead to one another, with nothing in between.
struct Region {
    Node first;
    std::span<const Id> doors;  ///< that must be open to enter it
    bool leaves = false;        ///< it is one node, which leads to the outside
    std::vector<Id> keys;
    std::vector<Id> goals;           ///< as Regions::goals numbers them
    std::vector<Id> next, previous;  ///< sorted
    bool is_exit = false;

    /// Whether the game goes on elsewhere. An exit ends the level, and so saves nobody who has left a goal behind.
    [[nodiscard]] bool is_way_out() const { return leaves && !is_exit; }
    [[nodiscard]] bool leads_to(Id other) const { return std::ranges::binary_search(next, other); }
};

/// What is left of a game, with crates left aside, as a graph of regions. The player is in region 0.
class Regions {
public:
    /// For a player who wants to win, and so takes all that a region holds.
    Regions(const Puzzle& source, const Play& play, Budget& budget);

    /// For a player who may walk past things. Each key and exit has a region of its own, and so has `goal`, which may
    /// be `no_id`. The only other goals are those on links out, since taking one of them can rule out another.
    Regions(const Puzzle& source, const Play& play, Id goal, Budget& budget);

    [[nodiscard]] Id size() const { return static_cast<Id>(regions_.size()); }
    [[nodiscard]] const Region& operator[](Id id) const { return regions_[id]; }

    [[nodiscard]] Id of(Node node) const { return by_node_[node]; }

    /// The nearest other region that every way to this one goes through. Region 0 has itself.
    [[nodiscard]] Id dominator(Id id) const { return dominators_[id]; }
    /// The nearest region that every way to any of these goes through, which may be one of them.
    [[nodiscard]] Id common_dominator(std::span<const Id> ids) const;

    /// Whether a room has all the keys for the region's one lock, which can be had nowhere else.
    [[nodiscard]] bool has_keys_for(Id room, Id door) const;
    /// Whether this is a door that gives its keys back: as many lie just behind it, and can be had no other way.
    [[nodiscard]] bool refunds_keys(Id id) const;

    /// Goals that lie in the same regions are taken together, so they count as one.
    struct Goal {
        Id original;  ///< the first of them, in the puzzle
        std::vector<Id> regions;
    };

    const Puzzle& puzzle;
    Inventory start;
    std::vector<Goal> goals;
    std::vector<Id> goal_of;      ///< by the puzzle's goal, or `no_id`
    std::vector<Id> exits;        ///< regions
    std::vector<Id> key_regions;  ///< by key, how many regions it can be taken in

private:
    struct Patches;

    Regions(const Puzzle& source, const Play& play, bool keeps_things_apart, Id goal, Budget& budget);

    [[nodiscard]] bool is_locked_in(Id patch, Node node) const;
    [[nodiscard]] bool is_played_with(Id goal) const;
    [[nodiscard]] bool are_alike(Node a, Node b) const;
    [[nodiscard]] Patches find_patches(Node first);
    void add_patch(Node first, Patches& patches);
    [[nodiscard]] std::vector<Id> merge_patches(const Patches& patches);
    void add_things(Id id, Node node);
    void connect(const Patches& patches);
    void number_goals(const Inventory& taken);
    void find_dominators();
    [[nodiscard]] Id meet(Id a, Id b) const;

    Budget& budget_;
    Budget::Memory memory_;
    bool keeps_things_apart_;  ///< for a player who may walk past them
    Id only_goal_;
    std::vector<Region> regions_;
    std::vector<Id> by_node_;
    std::vector<std::pair<Id, Id>> goal_regions_;  ///< the puzzle's goals, and the regions that they are in
    std::vector<Id> dominators_;
    std::vector<Id> finished_;  ///< when a depth-first search was done with each region
};

}  // namespace mazekit::map
