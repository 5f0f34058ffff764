#include "mazekit/map/moves/stages.hpp"

namespace mazekit::map {
namespace {

/// A set of the events that change how the player moves, with a bit for each. None is ever undone.
using Stage = std::uint32_t;

/// The events: to take the gift, to find a kind of key that stays, and to open a door that spends some. Keys and doors
/// count only where a slide can run into them.
class Events {
public:
    Events(const TileGraph& tiles, bool has_gift)
        : gift(has_gift ? add() : 0), unlocking(tiles.locks.doors.size()), finding(tiles.locks.kinds.size()) {
        MoveBuffer buffer;
        for (Node node = 0; node < tiles.outside(); ++node) {
            if (!tiles.is_sliding(node)) continue;
            for (const Id door : tiles.locks.doors_at[tiles.moves(node, buffer).front().to]) {
                const Lock& lock = tiles.locks.doors[door];
                if (lock.count == 0) continue;
                Stage& event = lock.spends ? unlocking[lock.first] : finding[lock.kind];
                if (event == 0) event = add();
                unlocking[door] = event;
            }
        }
    }

    static constexpr unsigned most = 16;

    unsigned count = 0;
    Stage gift;
    std::vector<Stage> unlocking;  ///< by door
    std::vector<Stage> finding;    ///< by kind of key

private:
    /// Past the most, they are only counted.
    Stage add() { return 1U << std::min(count++, most); }
};

/// A copy of a graph of tiles for each stage. The outside is shared.
class StagedGraph final : public MoveGraph {
public:
    StagedGraph(std::unique_ptr<TileGraph> tiles, Events events)
        : MoveGraph(tiles->world), tiles_(std::move(tiles)), events_(std::move(events)), events_at_(tiles_->size()) {
        const Locks& own = tiles_->locks;
        for (Node node = 0; node < width_; ++node) {
            for (const Id key : own.keys_at[node]) events_at_[node] |= events_.finding[own.keys[key]];
            for (const Id door : own.doors_at[node]) {
                if (own.doors[door].spends) events_at_[node] |= events_.unlocking[door];
            }
        }
        world.each_thing(gives_diagonals, [&](std::size_t level, const Thing& thing) {
            for (const Node node : tiles_->touching(level, thing)) events_at_[node] |= events_.gift;
        });
        for (const Node start : tiles_->starts) starts.push_back(entering(start, 0));
    }

    [[nodiscard]] Node size() const override { return (width_ << events_.count) + 1; }

    [[nodiscard]] std::span<const Move> moves(Node from, MoveBuffer& buffer) const override {
        const Node own = unstaged(from);
        const Stage stage = from / width_;
        MoveBuffer own_buffer;
        std::size_t count = 0;
        for (Move move : tiles_->moves(own, own_buffer)) {
            if (move.action != Move::onward && (stage & events_.gift) == 0 && tiles_->is_gift(own, move.action))
                continue;
            if (tiles_->is_sliding(own) && is_locked(move.to, stage)) move.to = tiles_->place(own);
            move.is_two_way &= ((events_at_[own] | events_at_[move.to]) & ~stage) == 0;
            move.to = entering(move.to, stage);
            buffer[count++] = move;
        }
        return {buffer.data(), count};
    }

    [[nodiscard]] Node revival(Node node, std::size_t start) const override {
        const Node own = tiles_->revival(unstaged(node), start);
        return own == no_node ? no_node : entering(own, node / width_);
    }

    [[nodiscard]] Place place(Node node) const override { return tiles_->place(unstaged(node)); }
    [[nodiscard]] Nodes at(Place place) const override { return in_every_stage(tiles_->at(place)); }
    [[nodiscard]] Nodes touching(std::size_t level, const Thing& thing) const override {
        return in_every_stage(tiles_->touching(level, thing));
    }
    [[nodiscard]] Nodes barred_by(const Door& door) const override { return in_every_stage(tiles_->barred_by(door)); }

    [[nodiscard]] std::vector<Step> show(Node start, const std::vector<Move>& game) const override {
        std::vector<Move> own = game;
        for (Move& move : own) move.to = unstaged(move.to);
        return tiles_->show(unstaged(start), own);
    }

    [[nodiscard]] std::unique_ptr<MoveGraph> with_gift(const Movement& gift) const override {
        if (events_.gift == 0 || gift.directions != 8) return nullptr;
        std::unique_ptr<MoveGraph> gifted = make_diagonal_graph(world);
        if (gifted) gifted->find_locks();
        return gifted;
    }

private:
    [[nodiscard]] Node unstaged(Node node) const { return node == outside() ? width_ : node % width_; }

    /// Where a player at that stage is, on entering a node of the graph of tiles.
    [[nodiscard]] Node entering(Node own, Stage stage) const {
        return own == width_ ? outside() : (stage | events_at_[own]) * width_ + own;
    }

    [[nodiscard]] bool is_locked(Node own, Stage stage) const {
        return std::ranges::any_of(tiles_->locks.doors_at[own],
                                   [&](Id door) { return (events_.unlocking[door] & ~stage) != 0; });
    }

    [[nodiscard]] Nodes in_every_stage(const Nodes& own) const {
        Nodes nodes;
        for (Node first = 0; first < outside(); first += width_) {
            for (const Node node : own) nodes.push_back(first + node);
        }
        return nodes;
    }

    std::unique_ptr<TileGraph> tiles_;
    Node width_ = tiles_->outside();  ///< how many nodes a stage has
    Events events_;
    std::vector<Stage> events_at_;  ///< by node of `tiles_`
};

}  // namespace

std::unique_ptr<MoveGraph> with_stages(std::unique_ptr<TileGraph> tiles, bool has_gift) {
    const World& world = tiles->world;
    if (world.entry != World::Entry::player || !(has_gift || world.has(Role::ice))) return tiles;
    tiles->locks = Locks(*tiles);
    Events events(*tiles, has_gift);
    if (events.count == 0) return tiles;
    constexpr Node most_nodes = 1U << 23;
    if (events.count > Events::most || tiles->size() > most_nodes >> events.count) return nullptr;
    return std::make_unique<StagedGraph>(std::move(tiles), std::move(events));
}

}  // namespace mazekit::map
