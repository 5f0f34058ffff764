#include "mazekit/map/grid.hpp"

#include <algorithm>
#include <cassert>

namespace mazekit::map {

Grid::Grid(int width, int height, bool wraps, std::vector<Roles> roles)
    : width_(width),
      height_(height),
      wraps_(wraps),
      roles_(std::move(roles)),
      ways_(roles_.size()),
      offsets_{-1, 1, -width, width, width - 1, 1 - width, (height - 1) * width, (1 - height) * width} {
    assert(width > 0 && height > 0 && std::ssize(roles_) == std::ptrdiff_t{width} * height);
    Roles all;
    for (const Roles each : roles_) all |= each;
    all_roles_ = all;

    // A frame of what lies beyond each edge lets one loop, which vectorises, join every tile.
    const int stride = width + 2;
    std::vector<std::uint8_t> framed(stride * (height + 2));
    for (int y = wraps ? -1 : 0; y < height + (wraps ? 1 : 0); ++y) {
        const Roles* row = &roles_[(y + height) % height * width];
        std::uint8_t* open = &framed[(y + 1) * stride + 1];
        for (int x = 0; x < width; ++x) open[x] = row[x].has(solid) ? 0 : 1;
        open[-1] = wraps ? open[width - 1] : 0;
        open[width] = wraps ? open[0] : 0;
    }
    const auto edge = [](Direction way) { return 16U << index(way); };
    for (int y = 0; y < height; ++y) {
        const std::uint8_t* open = &framed[(y + 1) * stride + 1];
        std::uint8_t* ways = &ways_[y * width];
        const unsigned edges = (y == 0 ? edge(Direction::up) : 0) | (y == height - 1 ? edge(Direction::down) : 0);
        for (int x = 0; x < width; ++x) {
            ways[x] = open[x - 1] | open[x + 1] << 1 | open[x - stride] << 2 | open[x + stride] << 3 | edges;
        }
        ways[0] |= edge(Direction::left);
        ways[width - 1] |= edge(Direction::right);
    }
}

std::vector<Tile> Grid::find_all(Roles any) const {
    // Most of a level has none, and a whole block is ruled out at once, since that loop vectorises.
    constexpr Tile block = 32;
    std::vector<Tile> found;
    for (Tile first = 0; first < size() && has(any); first += block) {
        const Tile end = std::min(first + block, size());
        Roles in_block;
        for (std::size_t tile = first; tile < end; ++tile) in_block |= roles_[tile];
        for (Tile tile = first; tile < end && in_block.has(any); ++tile) {
            if (has(tile, any)) found.push_back(tile);
        }
    }
    return found;
}

}  // namespace mazekit::map
