#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "mazekit/map/model/roles.hpp"

namespace mazekit::map {

enum class Direction : std::uint8_t { left, right, up, down, none };

inline constexpr std::array directions{Direction::left, Direction::right, Direction::up, Direction::down};
inline constexpr std::array<std::string_view, 5> direction_names{"left", "right", "up", "down", "none"};

constexpr unsigned index(Direction direction) { return static_cast<unsigned>(direction); }
/// Opposites are listed in pairs, so they differ in the lowest bit.
constexpr Direction opposite(Direction direction) { return static_cast<Direction>(index(direction) ^ 1U); }

struct Point {
    int x = 0;
    int y = 0;

    bool operator==(const Point&) const = default;
};

/// One step in each direction; x runs right and y down.
inline constexpr std::array<Point, 5> unit_steps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {0, 0}}};

/// A set of directions, which iterates in the order left, right, up, down.
struct DirectionSet {
    unsigned bits = 0;

    [[nodiscard]] constexpr bool has(Direction direction) const { return (bits >> index(direction) & 1U) != 0; }
    [[nodiscard]] constexpr bool empty() const { return bits == 0; }
    /// Hex digit n of the constant is how many bits n has. Games ask at every tile, and std::popcount is a call into
    /// the compiler's library where the processor may lack the instruction.
    [[nodiscard]] constexpr unsigned count() const { return 0x4332322132212110U >> (4 * bits) & 7U; }
    [[nodiscard]] constexpr DirectionSet without(Direction direction) const {
        return {bits & ~(1U << index(direction))};
    }

    [[nodiscard]] constexpr DirectionSet begin() const { return *this; }
    [[nodiscard]] static constexpr DirectionSet end() { return {}; }
    /// The first, or `none`.
    constexpr Direction operator*() const { return static_cast<Direction>(std::countr_zero(bits | 16U)); }
    constexpr void operator++() { bits &= bits - 1; }
    bool operator==(const DirectionSet&) const = default;
};

/// A tile's number in reading order.
using Tile = std::uint32_t;

/// The roles of a level's tiles, and how they join up.
class Grid {
public:
    Grid() = default;
    Grid(int width, int height, bool wraps, std::vector<Roles> roles);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] bool wraps() const { return wraps_; }
    [[nodiscard]] Tile size() const { return static_cast<Tile>(roles_.size()); }
    [[nodiscard]] const std::vector<Roles>& roles() const { return roles_; }
    [[nodiscard]] bool has(Tile tile, Roles any) const { return roles_[tile].has(any); }
    /// On some tile.
    [[nodiscard]] bool has(Roles any) const { return all_roles_.has(any); }

    [[nodiscard]] bool contains(Point point) const {
        return point.x >= 0 && point.y >= 0 && point.x < width_ && point.y < height_;
    }
    [[nodiscard]] Tile tile(Point point) const { return point.y * width_ + point.x; }
    [[nodiscard]] Point point(Tile tile) const {
        return {static_cast<int>(tile) % width_, static_cast<int>(tile) / width_};
    }

    /// The directions of the neighbours that can be entered.
    [[nodiscard]] DirectionSet exits(Tile tile) const { return {ways_[tile] & 15U}; }
    /// The directions in which the tile is at the edge of the grid.
    [[nodiscard]] DirectionSet edges(Tile tile) const { return {static_cast<unsigned>(ways_[tile] >> 4U)}; }

    /// Both of those: exits in the low four bits, and edges in the high four.
    [[nodiscard]] std::uint8_t ways(Tile tile) const { return ways_[tile]; }

    /// Past an edge, this is the tile on the far side, whether or not the grid wraps.
    [[nodiscard]] Tile neighbour(Tile tile, Direction direction) const {
        const unsigned four_at_an_edge = ways_[tile] >> (2 + index(direction)) & 4U;
        return tile + offsets_[index(direction) + four_at_an_edge];
    }

    /// What neighbour() adds to a tile's number.
    [[nodiscard]] int offset(Direction direction, bool is_at_edge) const {
        return offsets_[index(direction) + (is_at_edge ? 4 : 0)];
    }

    /// The neighbours in the order of `directions`, numbered from `first`. Past an edge that does not wrap is
    /// UINT32_MAX.
    [[nodiscard]] std::array<Tile, 4> around(Tile tile, Tile first = 0) const {
        const Tile own = first + tile;
        std::array<Tile, 4> tiles{own - 1, own + 1, own - width_, own + width_};
        for (const Direction way : edges(tile)) tiles[index(way)] = wraps_ ? first + neighbour(tile, way) : UINT32_MAX;
        return tiles;
    }
    void close_exit(Tile tile, Direction direction) { ways_[tile] &= ~(1U << index(direction)); }

    /// In reading order.
    [[nodiscard]] std::vector<Tile> find_all(Roles any) const;

    /// Searches breadth first from the tiles in `queue`, adding each neighbour for which `claim(neighbour, origin)` is
    /// true.
    template <class Claim>
    void spread(std::vector<Tile>& queue, Claim claim) const {
        for (std::size_t from = 0; from < queue.size(); ++from) {
            const Tile origin = queue[from];
            for (const Direction way : exits(origin)) {
                if (const Tile next = neighbour(origin, way); claim(next, origin)) queue.push_back(next);
            }
        }
    }

private:
    int width_ = 0;
    int height_ = 0;
    bool wraps_ = false;
    std::vector<Roles> roles_;
    Roles all_roles_;
    std::vector<std::uint8_t> ways_;
    std::array<int, 8> offsets_{};  ///< to each neighbour, then to each one across an edge
};

/// Where each of these ghosts is let out: the spawn tile nearest its start, or its start if the grid has none.
std::vector<Tile> find_homes(const Grid& grid, const std::vector<Tile>& starts);

}  // namespace mazekit::map
