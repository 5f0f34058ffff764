#include "mazekit/map/formats/godot/cells.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "mazekit/map/formats/tile_data.hpp"

namespace mazekit::map::godot {
namespace {

/// As both kinds of layer store one, with the low byte first.
struct StoredCell {
    std::int16_t x;
    std::int16_t y;
    TileId tile;
};
static_assert(sizeof(StoredCell) == 12);

/// The bytes of a packed array whose numbers are each a `Number`.
template <class Number>
std::string packed_bytes(const Value& data) {
    std::string bytes;
    for (const double number : data.numbers()) {
        if (number != std::floor(number) || number < INT32_MIN || number > std::numeric_limits<Number>::max())
            throw BadMap(data.spot(), fmt::format("the layer's data holds {}, which no cell can", number));
        const auto stored = static_cast<Number>(static_cast<std::int64_t>(number));
        bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
    }
    return bytes;
}

/// Without the number of its format, which a TileMapLayer's begin with.
std::string cell_bytes(const Value& data) {
    if (data.type() != "PackedByteArray") return packed_bytes<std::uint32_t>(data);
    const std::optional<std::string> bytes =
        data.holds_text() ? decode_base64(data.items().front().text()) : packed_bytes<std::uint8_t>(data);
    if (!bytes) throw BadMap(data.spot(), "the layer's data is not base64");
    if (bytes->empty()) return "";
    if (!bytes->starts_with(std::string_view("\0\0", 2)))
        throw BadMap(data.spot(), "the layer's data is damaged, or in a newer format than this mazekit reads");
    return bytes->substr(2);
}

}  // namespace

std::vector<Cell> read_cells(const Value& data) {
    constexpr std::uint16_t no_source = 0xFFFF;
    constexpr std::uint16_t flip_h = 1 << 12, flip_v = 1 << 13, transpose = 1 << 14;
    const std::string bytes = cell_bytes(data);
    if (bytes.size() % sizeof(StoredCell) != 0)
        throw BadMap(data.spot(), "the layer's data ends in the middle of a cell");
    std::vector<Cell> cells;
    cells.reserve(bytes.size() / sizeof(StoredCell));
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(StoredCell)) {
        StoredCell stored{};
        std::memcpy(&stored, &bytes[at], sizeof stored);
        if (stored.tile.source == no_source) continue;
        const std::uint16_t flags = stored.tile.alternative;
        stored.tile.alternative &= ~(flip_h | flip_v | transpose);
        const Flips flips{(flags & flip_h) != 0, (flags & flip_v) != 0, (flags & transpose) != 0};
        cells.push_back({{stored.x, stored.y}, stored.tile, flips});
    }
    return cells;
}

}  // namespace mazekit::map::godot
