#pragma once

#include "mazekit/map/solve/states.hpp"
#include "mazekit/map/solve/verdict.hpp"

namespace mazekit::map {

/// A graph as the searches read it: its moves in a table, and what must be reached numbered.
class Puzzle {
public:
    /// Which goals a win needs. It never needs those that are `optional`.
    enum class Goals : std::uint8_t { all, never_missed };

    /// It has no move into a death, until revive().
    Puzzle(const MoveGraph& source, Budget& budget, Goals needed = Goals::all);

    [[nodiscard]] Node size() const { return graph.size(); }
    /// All but those to the outside.
    [[nodiscard]] std::span<const Move> moves(Node from) const {
        return {moves_.data() + first_moves_[from], moves_.data() + first_moves_[from + 1]};
    }
    /// Whether the node leads only to the outside, so that the game here ends on it.
    [[nodiscard]] bool leaves(Node node) const { return leaving_.has(node); }
    [[nodiscard]] bool is_exit(Node node) const { return exit_nodes_.has(node); }
    [[nodiscard]] std::span<const Id> goals_at(Node node) const { return goals_at_[node]; }
    [[nodiscard]] std::span<const Id> keys_at(Node node) const { return graph.locks.keys_at[node]; }
    [[nodiscard]] std::span<const Id> doors_at(Node node) const { return graph.locks.doors_at[node]; }
    [[nodiscard]] bool has_crates() const { return !crates.empty() || !targets.empty(); }

    /// How many keys of a kind those of the locks take that `counts` accepts.
    template <class Counts>
    [[nodiscard]] std::int64_t price(std::span<const Id> locks, Id kind, Counts counts) const {
        std::int64_t sum = 0;
        for (const Id id : locks) sum += doors[id].kind == kind && counts(id) ? doors[id].count : 0;
        return sum;
    }

    /// Takes away each move into one of the nodes.
    void close(const Bits& nodes);
    /// Lets the player die, and go on as in a game that began at that one of the starts. This may undo close().
    void revive(std::size_t start, Budget& budget);
    /// Makes it a game with no goals and no crates, in which the things of that symbol are the exits.
    void head_for(const Symbol& symbol);

    const MoveGraph& graph;
    const Id kinds = static_cast<Id>(graph.locks.kinds.size());
    const std::vector<Id>& keys = graph.locks.keys;
    const std::vector<Lock>& doors = graph.locks.doors;
    std::vector<Named> goals, exits;
    std::vector<bool> is_on_link_out;    ///< by goal: whether a node that leaves is one way to it
    std::vector<Named> crates, targets;  ///< sorted by place
    Named oversized;                     ///< a crate or target that is not one tile, if any. The rules do not cover it

private:
    void add_moves(std::optional<std::size_t> revived_start, Budget& budget);
    void add_objectives(Goals needed);
    void add_exit(Named exit, const Nodes& nodes);
    void add_crates(Role role, std::vector<Named>& list);

    Budget::Memory memory_;
    std::vector<Move> moves_;
    std::vector<Id> first_moves_;  ///< where each node's start in `moves_`, and then the end
    Bits leaving_, deaths_, exit_nodes_;
    Buckets<Id> goals_at_;
};

}  // namespace mazekit::map
