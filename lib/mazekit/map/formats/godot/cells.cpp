#include "mazekit/map/formats/godot/cells.hpp"

#include <fmt/format.h>

#include <cmath>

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

std::vector<StoredCell> stored_cells(const Value& data) {
    const std::string bytes = cell_bytes(data);
    if (bytes.size() % sizeof(StoredCell) != 0)
        throw BadMap(data.spot(), "the layer's data ends in the middle of a cell");
    std::vector<StoredCell> cells(bytes.size() / sizeof(StoredCell));
    std::ranges::copy(bytes, reinterpret_cast<char*>(cells.data()));
    return cells;
}

}  // namespace

std::vector<Cell> read_cells(const Value& data) {
    constexpr std::uint16_t no_source = 0xFFFF;
    constexpr std::uint16_t flip_h = 1 << 12, flip_v = 1 << 13, transpose = 1 << 14;
    std::vector<Cell> cells;
    for (StoredCell stored : stored_cells(data)) {
        if (stored.tile.source == no_source) continue;
        const std::uint16_t flags = stored.tile.alternative;
        stored.tile.alternative &= ~(flip_h | flip_v | transpose);
        const Flips flips{(flags & flip_h) != 0, (flags & flip_v) != 0, (flags & transpose) != 0};
        cells.push_back({{stored.x, stored.y}, stored.tile, flips});
    }
    return cells;
}

std::vector<Cell> read_old_cells(const Value& data, const std::map<int, std::uint16_t>& sources) {
    // Where a source and an x now are, it has an id whose top three bits are the flips. The x and y come next.
    constexpr int id_bits = 29;
    std::vector<Cell> cells;
    for (const auto& [x, y, stored] : stored_cells(data)) {
        const std::uint32_t word = stored.source | std::uint32_t{stored.x} << 16;
        const auto id = static_cast<int>(word & ((1U << id_bits) - 1));
        const std::uint16_t source = sources.contains(id) ? sources.at(id) : static_cast<std::uint16_t>(id);
        cells.push_back({{x, y}, {source, stored.y, stored.alternative, static_cast<std::uint16_t>(word >> id_bits)}});
    }
    return cells;
}

}  // namespace mazekit::map::godot
