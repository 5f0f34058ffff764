#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "mazekit/core/findings.hpp"
#include "mazekit/map/grid.hpp"
#include "mazekit/map/legend.hpp"

namespace mazekit::map {

/// A level file, read by a legend.
struct Level {
    SourcePtr source;
    LegendPtr legend;
    std::vector<std::string_view> rows;  ///< into the source
    std::vector<SymbolId> symbols;       ///< by tile
    Grid grid;
    std::vector<Tile> players;
    std::vector<Tile> ghosts;  ///< free and caged, in reading order

    [[nodiscard]] const Symbol& symbol(Tile tile) const { return legend->symbols[symbols[tile]]; }
    [[nodiscard]] Spot spot(Tile tile) const;

    /// Equal for levels with the same symbols in the same places.
    [[nodiscard]] std::uint64_t fingerprint() const;
};

/// Nothing if the text is not a grid of the legend's symbols, or is past a limit. A null source gives nothing.
std::optional<Level> read_level(const SourcePtr& source, const LegendPtr& legend, Findings& findings);

/// The rows of a grid in the symbols of the `pacman` legend.
std::vector<std::string> pacman_rows(const Grid& grid);

/// A grid as JSON, {"wrap": bool, "rows": pacman_rows()}, and back. Reading runs none of check_level()'s rules.
Json to_board(const Grid& grid);
std::optional<Level> read_board(const Json& board, Findings& findings);

}  // namespace mazekit::map
