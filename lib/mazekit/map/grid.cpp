#include "mazekit/map/grid.hpp"

namespace mazekit::map {

Grid::Grid(int width, int height, bool wraps, std::vector<Role> roles)
    : width_(width),
      height_(height),
      wraps_(wraps),
      roles_(std::move(roles)),
      links_(roles_.size()),
      offsets_{-1, 1, -width, width, width - 1, 1 - width, (height - 1) * width, (1 - height) * width} {
    // A frame of what lies beyond each edge lets one loop, which vectorises, link every tile.
    const int stride = width + 2;
    std::vector<std::uint8_t> framed(stride * (height + 2));
    for (int y = wraps ? -1 : 0; y < height + (wraps ? 1 : 0); ++y) {
        const Role* row = &roles_[(y + height) % height * width];
        std::uint8_t* open = &framed[(y + 1) * stride + 1];
        for (int x = 0; x < width; ++x) open[x] = can_enter(row[x]) ? 1 : 0;
        open[-1] = wraps ? open[width - 1] : 0;
        open[width] = wraps ? open[0] : 0;
    }
    for (int y = 0; y < height; ++y) {
        const std::uint8_t* open = &framed[(y + 1) * stride + 1];
        std::uint8_t* links = &links_[y * width];
        const int edges = (y == 0 ? 64 : 0) | (y == height - 1 ? 128 : 0);
        for (int x = 0; x < width; ++x) {
            links[x] = open[x - 1] | open[x + 1] << 1 | open[x - stride] << 2 | open[x + stride] << 3 | edges;
        }
        links[0] |= 16;
        links[width - 1] |= 32;
    }
}

std::vector<Tile> Grid::find_all(Role wanted) const {
    std::vector<Tile> found;
    const std::string_view bytes(reinterpret_cast<const char*>(roles_.data()), roles_.size());
    const char byte = static_cast<char>(wanted);
    for (auto at = bytes.find(byte); at != std::string_view::npos; at = bytes.find(byte, at + 1)) found.push_back(at);
    return found;
}

}  // namespace mazekit::map
