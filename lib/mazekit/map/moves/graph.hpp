#pragma once

#include <boost/container/small_vector.hpp>
#include <memory>

#include "mazekit/map/moves/budget.hpp"
#include "mazekit/map/moves/locks.hpp"

namespace mazekit::map {

/// An edge of the graph.
struct Move {
    /// The action of a move that only finishes the one before it, as from a link to where that leads.
    static constexpr std::uint8_t onward = UINT8_MAX;

    Node to = no_node;
    std::uint8_t action = onward;  ///< what the player does, as the kind of movement numbers it
    bool is_two_way = false;       ///< a move leads straight back
    bool pushes = false;           ///< set by a game in which a crate was there
};

/// A move as it is printed and drawn.
struct Step {
    Place from = nowhere;
    Point heading;
    char letter = ' ';
    bool pushes = false;

    // A movement that is not by tiles has these in place of a heading and a letter.
    std::string_view name;  ///< such as "jump"
    Place to = nowhere;
    std::vector<Corner> path;  ///< of the player's feet, in the tiles of the level that `from` is in
};

/// A jump that falls short.
struct Gap {
    Step jump;    ///< its `to` is where it would have to get
    Corner lack;  ///< in tiles: across, and up
};

/// Such as "lurd", with capitals for pushes, or "walk, jump, walk".
std::string letters_of(const std::vector<Step>& steps);

/// Room for the moves of one node, for a graph that works them out as it is asked.
using MoveBuffer = std::array<Move, 8>;
using Nodes = boost::container::small_vector<Node, 8>;

/// The one statement of how a player gets about a world. Reach, distances and the solver take moves only from this.
///
/// A node is somewhere that the player can be. Entering one needs the keys to its doors, and takes all that is touched
/// there. So a move that passes something on its way, as a step into a link does, goes by a node of its own. Crates are
/// left aside. Each kind of movement is a subclass, which kinds.cpp lists.
class MoveGraph {
public:
    explicit MoveGraph(const World& of) : world(of) {}
    virtual ~MoveGraph() = default;

    [[nodiscard]] virtual Node size() const = 0;
    /// Where a link leads that is not followed. It has no moves, and a node that leads to it leads nowhere else.
    [[nodiscard]] Node outside() const { return size() - 1; }
    /// They may lie in the buffer.
    [[nodiscard]] virtual std::span<const Move> moves(Node from, MoveBuffer& buffer) const = 0;

    /// If the player dies at the node, where a game that began at that one of the starts goes on. Otherwise `no_node`.
    /// A node of death has no moves, so no way to win goes through it.
    [[nodiscard]] virtual Node revival(Node /*node*/, std::size_t /*start*/) const { return no_node; }

    /// Whether some ways of taking several such things in one move were left out.
    [[nodiscard]] virtual bool may_miss(const Symbol& /*symbol*/) const { return false; }

    /// Whether its actions are `directions`, as the search for pushes needs.
    [[nodiscard]] virtual bool can_push() const { return false; }

    /// The tile that a message or a drawing gives for a node.
    [[nodiscard]] virtual Place place(Node node) const = 0;
    /// The nodes at which the player is on a tile.
    [[nodiscard]] virtual Nodes at(Place place) const = 0;
    /// Those at which a thing of one of the levels is reached.
    [[nodiscard]] virtual Nodes touching(std::size_t level, const Thing& thing) const = 0;
    /// Those that cannot be entered while the door is locked.
    [[nodiscard]] virtual Nodes barred_by(const Door& door) const = 0;
    /// The moves of a game, one after another. It may throw OutOfBudget.
    [[nodiscard]] virtual std::vector<Step> show(Node start, const std::vector<Move>& game) const = 0;

    // These are for a movement that is not by tiles, and they too may throw OutOfBudget.

    /// By place, whether the player can be on that tile, at the nodes or on a move from them. Nothing if at() tells.
    [[nodiscard]] virtual std::optional<std::vector<bool>> cover(const std::vector<Node>& /*nodes*/) const {
        return {};
    }
    /// Whether the player fits at one of the starts.
    [[nodiscard]] virtual bool has_room(Node /*start*/) const { return true; }
    /// The jump from one of the nodes that comes nearest to opening a way to a thing, unless only walls are in the way.
    [[nodiscard]] virtual std::optional<Gap> gap_to(std::size_t /*level*/, const Thing& /*thing*/,
                                                    const std::vector<Node>& /*nodes*/) const {
        return {};
    }
    [[nodiscard]] virtual bool has_speeds() const { return false; }
    /// If it has speeds, the graph of a player whose run and jumps are that many times as fast. Unless it `is_whole`,
    /// it is quicker to make, and may lack hard moves.
    [[nodiscard]] virtual std::unique_ptr<MoveGraph> with_strength(double /*strength*/, bool /*is_whole*/) const {
        return nullptr;
    }

    /// The graph of a player who has a symbol's gift from the start. Null if that would change nothing.
    [[nodiscard]] virtual std::unique_ptr<MoveGraph> with_gift(const Movement& /*gift*/) const { return nullptr; }

    /// The last step in making one.
    void find_locks();

    const World& world;
    std::vector<Node> starts;  ///< one for each of the world's
    Locks locks;
};

/// Null if no kind of movement fits the world's levels. Throws OutOfBudget.
std::unique_ptr<MoveGraph> make_graph(const World& world, const Effort& effort = {});

}  // namespace mazekit::map
