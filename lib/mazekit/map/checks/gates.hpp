#pragma once

#include <deque>
#include <map>

#include "mazekit/map/moves/reach.hpp"

namespace mazekit::map {

/// What keeps a player from a part of a world for want of something: a door's keys, or an ability.
struct Gate {
    /// Why what is wanted is out of reach.
    enum class Lies : std::uint8_t {
        apart,           ///< no key or ability would help
        behind_it,       ///< behind this very gate
        behind_another,  ///< behind another door, whose own key is no easier to get
    };

    const Lock* lock = nullptr;  ///< null if it takes an ability
    Place place = nowhere;       ///< where the player comes up to the lock
    /// The key or the ability that is out of reach, with its level. Nothing if the world has too few keys.
    std::optional<std::pair<std::size_t, Thing>> wanted;
    Lies lies = Lies::apart;
};

/// Finds the gates that things out of reach lie behind. Where one gate is shut only because another is, it gives the
/// other, and doors that lack the same kind of key are one gate.
class Gates {
public:
    explicit Gates(const Reach& reach) : reach_(reach), graph_(reach.graph) {}

    /// The same gate has the same address. Null if no key or ability would help.
    const Gate* before(std::size_t level, const Thing& thing);
    /// The same for a level that the player does not enter.
    const Gate* before(std::size_t level);

private:
    using Placed = std::pair<std::size_t, Thing>;

    /// What a player would get to who had an ability from the start.
    struct Gifted {
        Gate gate;
        std::unique_ptr<MoveGraph> graph;
        Reach reach{*graph};
        std::size_t worth = 0;  ///< how many things that are sought it reaches
    };

    [[nodiscard]] Node door_before(const Placed& thing);
    void flood_past_doors();
    [[nodiscard]] const Gate* gate_of_door(Node door);
    [[nodiscard]] std::optional<Placed> find_missed_key(const Lock& lock) const;
    [[nodiscard]] const Gate* ability_before(const Placed& thing);
    [[nodiscard]] const Gate* best_ability(const std::function<bool(const Gifted&)>& helps);
    void try_abilities();
    void try_ability(const Placed& ability);

    const Reach& reach_;
    const MoveGraph& graph_;
    std::vector<Node> doors_before_;  ///< by node: where the player is stopped on a shortest way there, if at a door
    std::deque<Gate> doors_;
    std::map<Id, const Gate*> by_kind_;  ///< of the key that a door lacks
    std::deque<Gifted> gifted_;
    bool has_tried_abilities_ = false;
};

}  // namespace mazekit::map
