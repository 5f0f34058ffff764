#pragma once

#include <map>

#include "mazekit/map/moves/graph.hpp"
#include "mazekit/map/world/sides.hpp"

namespace mazekit::map {

/// Movement a tile at a time. A subclass says which tiles are neighbours, as square.cpp does, and this adds walls,
/// one-way tiles, links, hazards and ice.
///
/// A player who stands on a tile is at the node with its place's number. After those comes a node for passing through
/// each tile of a link, since a player who arrives on one only stands there. Then comes one for sliding over each
/// tile of ice each way.
class TileGraph : public MoveGraph {
public:
    /// A step may go towards that many points of the `compass`, and its action is the point's number.
    TileGraph(const World& of, std::uint8_t headings);

    [[nodiscard]] Node size() const override { return first_slide() + static_cast<Node>(ice_.size()) * headings_ + 1; }
    [[nodiscard]] Node revival(Node node, std::size_t start) const override {
        return node < world.size() && ground_[node] == Ground::deadly ? starts[start] : no_node;
    }
    [[nodiscard]] std::span<const Move> moves(Node from, MoveBuffer& buffer) const override;
    [[nodiscard]] Place place(Node node) const override;
    [[nodiscard]] Nodes at(Place place) const override;
    [[nodiscard]] Nodes touching(std::size_t level, const Thing& thing) const override;
    [[nodiscard]] Nodes barred_by(const Door& door) const override;
    [[nodiscard]] std::vector<Step> show(Node start, const std::vector<Move>& game) const override;

    [[nodiscard]] bool is_closed(Place place) const { return ground_[place] == Ground::closed; }
    /// It is open, and has no link, one-way tile, ice or hazard, and no other level beside it.
    [[nodiscard]] bool is_plain(Place place) const { return ground_[place] == Ground::plain; }
    /// Such a node has one move, which takes no notice of doors.
    [[nodiscard]] bool is_sliding(Node node) const { return node >= first_slide() && node < outside(); }
    /// Whether the step can be made only by a player who has taken something that `gives` it.
    [[nodiscard]] virtual bool is_gift(Place /*from*/, std::uint8_t /*action*/) const { return false; }

protected:
    /// For each heading, the tile there, whatever is on it, or `nowhere`.
    [[nodiscard]] virtual Neighbours neighbours(Place place) const = 0;

private:
    /// Whatever is not plain ground needs a closer look.
    enum class Ground : std::uint8_t { plain, closed, special, deadly };

    /// A tile of a link, and the one way out of the map by which it is entered, or `none` for any step onto it.
    using Entrance = std::pair<Place, Direction>;

    /// The node for passing through it, or `no_node`.
    [[nodiscard]] Node find_link(Entrance entrance) const;
    /// The one just past the edge that such a step leaves by. It comes before any level that lies there.
    [[nodiscard]] Node link_past(Place from, unsigned action) const;
    [[nodiscard]] std::optional<Move> step(Place from, Place to, std::uint8_t action) const;
    [[nodiscard]] bool allows(Place place, Point towards) const;
    [[nodiscard]] Node slide_on(Node from) const;
    /// The node that a step onto a tile goes to.
    [[nodiscard]] Node entering(Place place, std::uint8_t action) const;
    [[nodiscard]] Node first_slide() const { return world.size() + static_cast<Node>(links_.size()); }

    std::uint8_t headings_;
    std::vector<Ground> ground_;                    ///< by place
    std::multimap<Place, Point> one_way_;           ///< the only direction that a tile allows
    std::vector<std::pair<Entrance, Node>> links_;  ///< sorted, each with where it leads
    std::multimap<Place, Entrance> links_to_;       ///< the same, by where they lead
    std::vector<Place> ice_;                        ///< sorted
};

}  // namespace mazekit::map
