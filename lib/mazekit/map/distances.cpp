#include "mazekit/map/distances.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace mazekit::map {

void DistanceField::restart(std::span<const Tile> origins) {
    for (const Tile tile : reached_) steps_[tile] = unreachable;
    reached_.assign(origins.begin(), origins.end());
    origin_ = origins.front();
    for (const Tile origin : origins) steps_[origin] = 0;
    frontier_ = 0;
}

bool DistanceField::grow() {
    const std::size_t end = reached_.size();
    for (std::size_t i = std::exchange(frontier_, end); i < end; ++i) {
        const Tile tile = reached_[i];
        for (const Direction way : grid_.exits(tile)) {
            const Tile next = grid_.neighbour(tile, way);
            if (steps_[next] != unreachable) continue;
            steps_[next] = steps_[tile] + 1;
            reached_.push_back(next);
        }
    }
    return reached_.size() > end;
}

std::uint32_t DistanceField::known(Tile tile) const {
    if (steps_[tile] != unreachable || grid_.role(tile) != Role::spawn) return steps_[tile];
    std::uint32_t best = unreachable;
    for (const Direction way : grid_.exits(tile)) best = std::min(best, steps_[grid_.neighbour(tile, way)] + 1);
    return best;
}

std::uint32_t DistanceField::search_for(Tile tile) {
    while (known(tile) == unreachable && grow()) {
    }
    return known(tile);
}

Distances::Distances(const Grid& grid) : grid_(grid) {
    constexpr std::size_t most_tiles_kept = 8 << 20;
    const std::size_t fields = std::bit_ceil(grid.size());
    fields_.resize(fields * grid.size() <= most_tiles_kept
                       ? fields
                       : std::bit_floor(std::max<std::size_t>(most_tiles_kept / 4 / grid.size(), 1)));
    mask_ = static_cast<Tile>(fields_.size() - 1);
}

DistanceField& Distances::replace(Tile origin) {
    std::unique_ptr<DistanceField>& field = fields_[origin & mask_];
    field ? field->restart({&origin, 1})
          : static_cast<void>(field = std::make_unique<DistanceField>(grid_, std::span(&origin, 1)));
    return *field;
}

}  // namespace mazekit::map
