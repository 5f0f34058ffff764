#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "mazekit/map/grid.hpp"

namespace mazekit::map {

inline constexpr std::uint32_t unreachable = 1'000'000'000;

/// Path lengths between one tile that can be entered and the others. It searches only as far as it is asked about.
class DistanceField {
public:
    /// With several origins, lengths are to the nearest.
    DistanceField(const Grid& grid, std::span<const Tile> origins) : grid_(grid), steps_(grid.size(), unreachable) {
        restart(origins);
    }

    [[nodiscard]] Tile origin() const { return origin_; }

    /// Costs what the last search did, not the size of the grid.
    void restart(std::span<const Tile> origins);

    /// From a spawn tile, that is by its best exit.
    std::uint32_t from(Tile tile) { return steps_[tile] != unreachable ? steps_[tile] : search_for(tile); }

    /// As from(), but `unreachable` for a tile that the search has not come to yet.
    [[nodiscard]] std::uint32_t known(Tile tile) const;

    /// Searches one step further. False if there is nowhere left.
    bool grow();

private:
    std::uint32_t search_for(Tile tile);

    const Grid& grid_;
    Tile origin_ = 0;
    std::vector<std::uint32_t> steps_;
    std::vector<Tile> reached_;
    std::size_t frontier_ = 0;  ///< where the last layer starts in `reached_`
};

/// Keeps the fields that were last used. An ordinary level's all fit, so a look-up is two loads; a huge level gets as
/// few as one, so memory stays linear in its size.
class Distances {
public:
    explicit Distances(const Grid& grid);

    /// Valid until the next call.
    DistanceField& to(Tile origin) {
        const std::unique_ptr<DistanceField>& field = fields_[origin & mask_];
        return field && field->origin() == origin ? *field : replace(origin);
    }

private:
    DistanceField& replace(Tile origin);

    const Grid& grid_;
    std::vector<std::unique_ptr<DistanceField>> fields_;
    Tile mask_;
};

}  // namespace mazekit::map
