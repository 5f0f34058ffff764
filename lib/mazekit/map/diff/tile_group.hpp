#pragma once

#include "mazekit/map/model/level.hpp"

namespace mazekit::map {

/// Tiles of a level, gathered into a few rectangles.
class TileGroup {
public:
    void add(Point tile);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] const std::vector<Box>& boxes() const { return boxes_; }
    /// Such as "at 30..33, 7..9", or "in 5 places within 2..40, 0..9". There must be a tile.
    [[nodiscard]] std::string whereabouts(const LevelInfo& level) const;

private:
    std::size_t count_ = 0;
    std::vector<Box> boxes_;
    bool is_scattered_ = false;  ///< in too many places, so that one box stands for them
};

}  // namespace mazekit::map
