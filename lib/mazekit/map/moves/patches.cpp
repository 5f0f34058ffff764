#include "mazekit/map/moves/patches.hpp"

#include "mazekit/core/ranges.hpp"
#include "mazekit/map/moves/kinds.hpp"
#include "mazekit/map/moves/tile_graph.hpp"

namespace mazekit::map {
namespace {

/// Whether the search must know when the player touches such a thing.
bool matters_to_search(const Symbol& symbol) {
    return symbol.roles.has({Role::goal, Role::exit}) || symbol.is_key || symbol.is_door() || symbol.after ||
           symbol.is_prerequisite;
}

class PatchGraph final : public MoveGraph {
public:
    explicit PatchGraph(std::unique_ptr<MoveGraph> tiles)
        : MoveGraph(tiles->world), owner_(std::move(tiles)), tiles_(static_cast<const TileGraph&>(*owner_)) {
        find_empty_floor();
        std::vector<Node> with_moves;
        for (Node tile = 0; tile < nodes_.size(); ++tile) {
            if (nodes_[tile] == empty_floor) {
                add_patch(tile, with_moves);
            } else if (nodes_[tile] == kept) {
                nodes_[tile] = add_node(tile);
                with_moves.push_back(tile);
            }
        }
        sort_and_drop_repeats(with_moves);
        add_moves(with_moves);
        for (const Node start : tiles_.starts) starts.push_back(nodes_[start]);
    }

    [[nodiscard]] Node size() const override { return static_cast<Node>(first_tiles_.size()); }
    [[nodiscard]] std::span<const Move> moves(Node from, MoveBuffer& /*buffer*/) const override { return moves_[from]; }
    [[nodiscard]] Node revival(Node node, std::size_t start) const override {
        return node != in_wall && tiles_.revival(first_tiles_[node], start) != no_node ? starts[start] : no_node;
    }
    [[nodiscard]] Place place(Node node) const override { return tiles_.place(first_tiles_[node]); }
    [[nodiscard]] Nodes at(Place place) const override { return renumbered(tiles_.at(place)); }
    [[nodiscard]] Nodes touching(std::size_t level, const Thing& thing) const override {
        return renumbered(tiles_.touching(level, thing));
    }
    [[nodiscard]] Nodes barred_by(const Door& door) const override { return renumbered(tiles_.barred_by(door)); }
    [[nodiscard]] std::vector<Step> show(Node /*start*/, const std::vector<Move>& /*game*/) const override {
        return {};
    }

private:
    /// One node stands for all walls. The other two mark a tile that has no node yet.
    static constexpr Node in_wall = 0, kept = no_node, empty_floor = no_node - 1;

    /// No such tile is at a level's edge, so its four neighbours are in its own grid.
    void find_empty_floor() {
        nodes_.assign(tiles_.size(), kept);
        for (std::size_t index = 1; index < world.levels().size(); ++index) {
            const Level& level = *world.levels()[index];
            const Place first = world.place(index, 0);
            const Node floor = level.fences.empty() ? empty_floor : kept;
            for (Tile tile = 0, end = level.grid.size(); tile < end; ++tile) {
                if (tiles_.is_plain(first + tile) && level.grid.edges(tile).empty()) nodes_[first + tile] = floor;
                if (tiles_.is_closed(first + tile)) nodes_[first + tile] = in_wall;
            }
        }
        world.each_thing(matters_to_search, [&](std::size_t level, const Thing& thing) {
            for (const Node tile : tiles_.touching(level, thing)) nodes_[tile] = kept;
        });
    }

    Node add_node(Node tile) {
        first_tiles_.push_back(tile);
        return size() - 1;
    }

    /// Fills it a stretch of a row at a time. Lists those of its tiles that are beside anything but a wall or the
    /// patch.
    void add_patch(Place first, std::vector<Node>& rim) {
        const Node patch = add_node(first);
        const auto width = static_cast<Place>(world.levels()[world.find(first).first]->grid.width());
        const auto is_other = [&](Node node) { return node != patch && node != in_wall && node != empty_floor; };
        for (std::vector<Place> seeds{first}; !seeds.empty();) {
            Place begin = seeds.back(), end = begin;
            seeds.pop_back();
            if (nodes_[begin] != empty_floor) continue;
            while (nodes_[begin - 1] == empty_floor) --begin;
            while (nodes_[end] == empty_floor) ++end;
            std::fill(&nodes_[begin], &nodes_[end], patch);
            if (is_other(nodes_[begin - 1])) rim.push_back(begin);
            if (is_other(nodes_[end])) rim.push_back(end - 1);
            for (const Place row : {begin - width, begin + width}) {
                Node before = patch;
                for (Place along = 0; along < end - begin; ++along) {
                    const Node beside = nodes_[row + along];
                    if (beside == empty_floor && before != empty_floor) seeds.push_back(row + along);
                    if (is_other(beside)) rim.push_back(begin + along);
                    before = beside;
                }
            }
        }
    }

    void add_moves(const std::vector<Node>& tiles) {
        Buckets<Move>::Entries entries;
        MoveBuffer buffer;
        for (const Node tile : tiles) {
            for (Move move : tiles_.moves(tile, buffer)) {
                move.to = nodes_[move.to];
                if (move.to != nodes_[tile]) entries.emplace_back(nodes_[tile], move);
            }
        }
        moves_ = {size(), entries};
    }

    [[nodiscard]] Nodes renumbered(Nodes nodes) const {
        for (Node& node : nodes) node = nodes_[node];
        return nodes;
    }

    std::unique_ptr<MoveGraph> owner_;
    const TileGraph& tiles_;
    std::vector<Node> nodes_;           ///< by the tile graph's node
    std::vector<Node> first_tiles_{0};  ///< by node, the first of the tile graph's that it stands for
    Buckets<Move> moves_;
};

}  // namespace

std::unique_ptr<MoveGraph> make_patch_graph(const World& world) {
    const bool is_on_grid = world.levels().front()->legend->movement.kind == Movement::Kind::grid;
    if (!is_on_grid || world.entry != World::Entry::player || world.has({Role::crate, Role::target})) return nullptr;
    std::unique_ptr<MoveGraph> tiles = make_square_graph(world);
    if (dynamic_cast<const TileGraph*>(tiles.get()) == nullptr) return nullptr;
    auto patches = std::make_unique<PatchGraph>(std::move(tiles));
    patches->find_locks();
    return patches;
}

}  // namespace mazekit::map
