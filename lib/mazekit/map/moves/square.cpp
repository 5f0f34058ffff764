#include <algorithm>

#include "mazekit/map/moves/stages.hpp"

namespace mazekit::map {
namespace {

/// Steps left, right, up and down, on square tiles.
class SquareGraph final : public TileGraph {
public:
    explicit SquareGraph(const World& of) : TileGraph(of, directions.size()) {
        const Level& level = *world.levels().front();
        const bool is_maze = !level.grid.has({Role::one_way, Role::link, Role::ice, Role::hazard});
        if (is_maze && world.levels().size() == 1 && level.fences.empty()) maze_ = &level.grid;
    }

    [[nodiscard]] bool can_push() const override { return true; }

    /// A maze of only walls and floor has its moves in its grid already. Taking them from there saves a fifth of a
    /// check.
    [[nodiscard]] std::span<const Move> moves(Node from, MoveBuffer& buffer) const override {
        if (maze_ == nullptr || from >= maze_->size()) return TileGraph::moves(from, buffer);
        const DirectionSet exits = maze_->exits(from);
        std::size_t count = 0;
        const bool is_two_way = !maze_->has(from, solid);
#pragma GCC unroll 4
        for (const Direction way : directions) {
            buffer[count] = {maze_->neighbour(from, way), static_cast<std::uint8_t>(way), is_two_way};
            count += static_cast<std::size_t>(exits.has(way));
        }
        return {buffer.data(), count};
    }

private:
    [[nodiscard]] Neighbours neighbours(Place place) const override {
        const auto [left, right, up, down] = world.around(place);
        return {left, right, up, down};
    }

    const Grid* maze_ = nullptr;
};

}  // namespace

std::unique_ptr<MoveGraph> make_square_graph(const World& world) {
    const Legend& legend = *world.levels().front()->legend;
    if (legend.movement.directions != 4 || std::ranges::any_of(legend.symbols, gives_diagonals)) return nullptr;
    const auto is_square = [](const LevelPtr& level) { return level->tiling == Tiling::square; };
    if (!std::ranges::all_of(world.levels(), is_square)) return nullptr;
    return with_stages(std::make_unique<SquareGraph>(world), false);
}

}  // namespace mazekit::map
