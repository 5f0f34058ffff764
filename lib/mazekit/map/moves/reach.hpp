#pragma once

#include <algorithm>
#include <utility>

#include "mazekit/map/moves/graph.hpp"

namespace mazekit::map {

/// Where the player can get to, if no crate is in the way and no key is ever used up. It waits at each door until as
/// many keys as that takes have been reached.
class Reach {
public:
    /// From all of the graph's starts together. That is the play area.
    explicit Reach(const MoveGraph& of);

    /// Starts again from one start. False, and unfinished, if that gets to an earlier start, since it then reaches all
    /// that the earlier does.
    bool restart(std::size_t start);
    /// The same, but it always finishes.
    void start_from(std::size_t start);
    /// The one that it was last started from, if any.
    [[nodiscard]] std::optional<std::size_t> only_start() const { return only_start_; }

    [[nodiscard]] bool has(Node node) const { return states_[node] == State::reached; }
    [[nodiscard]] bool has_any(const Nodes& nodes) const {
        return std::ranges::any_of(nodes, [&](Node node) { return has(node); });
    }
    [[nodiscard]] bool has_place(Place place) const {
        if (!std::exchange(is_cover_known_, true)) cover_ = graph.cover(reached_);
        return cover_ ? (*cover_)[place] : has_any(graph.at(place));
    }
    [[nodiscard]] bool enters(std::size_t level) const;
    [[nodiscard]] const std::vector<Node>& nodes() const { return reached_; }

    /// The door that the player comes up to at a node, and has too few keys for, or null.
    [[nodiscard]] const Lock* stopped_by(Node node) const;
    [[nodiscard]] bool has_key(Id key) const { return has_key_[key]; }
    [[nodiscard]] int keys_found(Id kind) const { return keys_found_[kind]; }
    [[nodiscard]] bool can_open(const Lock& lock) const { return keys_found(lock.kind) >= lock.count; }

    /// Whether no move here can be regretted: each leads straight back, and none spends a key. Then a player can win
    /// exactly if all that is needed is in reach.
    [[nodiscard]] bool is_reversible() const { return is_reversible_; }

    const MoveGraph& graph;

private:
    enum class State : std::uint8_t { unmet, waiting, reached };

    void forget_all();
    bool explore(std::span<const Node> starts, std::span<const Node> ends);
    void attempt(Node node);
    void enter(Node node);
    void spread_freely();
    [[nodiscard]] std::vector<Node> sample_nodes() const;

    std::vector<State> states_;  ///< by node
    std::vector<Node> reached_;
    std::vector<bool> has_key_;               ///< by key
    std::vector<int> keys_found_;             ///< by kind
    std::vector<std::vector<Node>> waiting_;  ///< by the kind of key that they lack
    std::vector<Node> to_try_again_;
    std::optional<std::size_t> only_start_;
    bool is_reversible_ = true;
    mutable bool is_cover_known_ = false;  ///< it is slow to find, and seldom needed
    mutable std::optional<std::vector<bool>> cover_;
    mutable bool is_sample_known_ = false;
    mutable std::optional<std::vector<bool>> sample_cover_;  ///< of sample_nodes()
};

}  // namespace mazekit::map
