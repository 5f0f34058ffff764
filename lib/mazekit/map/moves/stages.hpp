#pragma once

#include "mazekit/map/moves/tile_graph.hpp"

namespace mazekit::map {

inline bool gives_diagonals(const Symbol& symbol) { return symbol.gives && symbol.gives->directions == 8; }

/// The graph of a player who can step diagonally from the start, or null if it would be too large.
std::unique_ptr<MoveGraph> make_diagonal_graph(const World& world);

/// The graph, with the moves that depend on what the player has done: a step that is a gift, and a slide that a locked
/// door stops. Null if there are so many such doors that it would be too large.
std::unique_ptr<MoveGraph> with_stages(std::unique_ptr<TileGraph> tiles, bool has_gift);

}  // namespace mazekit::map
