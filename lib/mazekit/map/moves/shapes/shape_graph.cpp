#include "mazekit/core/ranges.hpp"
#include "mazekit/map/moves/shapes/gap.hpp"
#include "mazekit/map/moves/shapes/steps.hpp"

namespace mazekit::map {
namespace {

/// A terrain, with the budget that it holds memory of.
struct Ground {
    Ground(const World& world, const Effort& effort)
        : budget(effort, world.levels().front()->name), terrain(world, budget) {}

    Budget budget;
    const Terrain terrain;
};

/// The movement of a box among the true shapes of things, from above or under gravity. Its nodes are sites.
class ShapeGraph final : public MoveGraph {
public:
    ShapeGraph(const World& of, std::shared_ptr<Ground> ground, const Movement& movement, double strength,
               Extent extent)
        : MoveGraph(of),
          ground_(std::move(ground)),
          terrain_(ground_->terrain),
          scene_(terrain_.scene),
          movement_(movement),
          strength_(strength),
          sites_(explore(terrain_, movement, strength, extent, fresh_budget())) {
        starts = sites_.starts;
        Buckets<Node>::Entries touches = sites_.sightings;
        for (Node node = 0; node < sites_.all.size(); ++node) {
            for (const Id trigger : sites_.all[node].triggers) touches.emplace_back(trigger, node);
            for (Move& move : sites_.all[node].moves) move.to = move.to == Sites::outside ? outside() : move.to;
        }
        sort_and_drop_repeats(touches);
        touching_ = {scene_.triggers.size(), touches};
    }

    [[nodiscard]] Node size() const override { return static_cast<Node>(sites_.all.size()) + 1; }

    [[nodiscard]] std::span<const Move> moves(Node from, MoveBuffer& /*buffer*/) const override {
        return from == outside() ? std::span<const Move>() : sites_.all[from].moves;
    }

    [[nodiscard]] Node revival(Node node, std::size_t start) const override {
        const auto found = sites_.revivals.find({node, start});
        return found == sites_.revivals.end() ? no_node : found->second;
    }

    [[nodiscard]] bool may_miss(const Symbol& symbol) const override { return sites_.passed_over.contains(symbol.id); }

    [[nodiscard]] Place place(Node node) const override {
        if (node == outside()) return nowhere;
        const Site& site = sites_.all[node];
        switch (site.kind) {
            case Site::Kind::footing: {
                const Plot& first = terrain_.patches[terrain_.footings[site.subject].patches.front()];
                return scene_.place({first.x.middle(), first.y.middle()});
            }
            case Site::Kind::arrival: return scene_.place({site.arcs.front().x.low, site.arcs.front().y});
            case Site::Kind::wall: return scene_.place({terrain_.walls[site.subject].x, site.heights.middle()});
            case Site::Kind::passage: return scene_.triggers[site.triggers.front()].place;
            case Site::Kind::link: return scene_.triggers[site.subject].place;
            case Site::Kind::death: break;
        }
        return world.starts.front();
    }

    [[nodiscard]] Nodes at(Place /*place*/) const override { return {}; }

    [[nodiscard]] Nodes touching(std::size_t level, const Thing& thing) const override {
        const Id trigger = scene_.trigger_of(level, thing);
        const std::span<const Node> nodes = trigger == no_id ? std::span<const Node>() : touching_[trigger];
        return {nodes.begin(), nodes.end()};
    }

    [[nodiscard]] Nodes barred_by(const Door& door) const override {
        Nodes nodes;
        for (const auto& [level, thing] : door.things)
            std::ranges::copy(touching(level, thing), std::back_inserter(nodes));
        return nodes;
    }

    [[nodiscard]] std::vector<Step> show(Node start, const std::vector<Move>& game) const override {
        return steps_of(sites_, start, game, fresh_budget());
    }

    [[nodiscard]] std::optional<std::vector<bool>> cover(const std::vector<Node>& reached) const override {
        return find_cover(sites_, without_outside(reached), fresh_budget());
    }

    [[nodiscard]] bool has_speeds() const override { return scene_.has_gravity; }

    [[nodiscard]] std::unique_ptr<MoveGraph> with_strength(double strength, bool is_whole) const override {
        return variant(movement_, strength, is_whole ? Extent::all_ways : Extent::plain_ways);
    }

    [[nodiscard]] std::unique_ptr<MoveGraph> with_gift(const Movement& gift) const override {
        return variant(movement_.with(gift), strength_, Extent::all_ways);
    }

    [[nodiscard]] bool has_room(Node start) const override { return sites_.all[start].subject != no_id; }

    [[nodiscard]] std::optional<Gap> gap_to(std::size_t level, const Thing& thing,
                                            const std::vector<Node>& reached) const override {
        const Id trigger = scene_.trigger_of(level, thing);
        if (!scene_.has_gravity || trigger == no_id) return std::nullopt;
        const std::vector<Node> nodes = without_outside(reached);
        if (!everywhere_) {
            Movement ablest = sites_.physics.front().movement;
            for (const Node node : nodes) ablest = ablest.with(sites_.physics[sites_.all[node].physics].movement);
            everywhere_.emplace(explore(terrain_, ablest, 1, Extent::everywhere, fresh_budget()));
        }
        return find_gap(sites_, nodes, *everywhere_, trigger, fresh_budget());
    }

private:
    [[nodiscard]] std::unique_ptr<MoveGraph> variant(const Movement& movement, double strength, Extent extent) const {
        auto other = std::make_unique<ShapeGraph>(world, ground_, movement, strength, extent);
        other->find_locks();
        return other;
    }

    [[nodiscard]] Budget& fresh_budget() const {
        ground_->budget.renew();
        return ground_->budget;
    }

    [[nodiscard]] std::vector<Node> without_outside(std::vector<Node> nodes) const {
        std::erase(nodes, outside());
        return nodes;
    }

    std::shared_ptr<Ground> ground_;
    const Terrain& terrain_;
    const Scene& scene_;
    Movement movement_;  ///< at the start
    double strength_;
    Sites sites_;
    Buckets<Node> touching_;                   ///< by trigger
    mutable std::optional<Sites> everywhere_;  ///< made when a gap is first asked for
};

}  // namespace

std::unique_ptr<MoveGraph> make_shape_graph(const World& world, const Effort& effort) {
    const auto is_square = [](const LevelPtr& level) { return level->tiling == Tiling::square; };
    if (!std::ranges::all_of(world.levels(), is_square)) return nullptr;
    return std::make_unique<ShapeGraph>(world, std::make_shared<Ground>(world, effort),
                                        world.levels().front()->legend->movement, 1, Extent::all_ways);
}

}  // namespace mazekit::map
