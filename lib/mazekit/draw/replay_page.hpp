#pragma once

#include <string>

#include "mazekit/map/grid.hpp"
#include "mazekit/replay/replay.hpp"

namespace mazekit::draw {

/// Which ticks of a game to show.
struct Excerpt {
    sim::Tick from = 0;
    sim::Tick to = INT64_MAX;
};

/// One HTML file that plays the replay, and lights up an actor's trees tick by tick. The game must have a board.
/// Throws UsageError if the excerpt is too long for a page.
std::string replay_page(const sim::Game& game, const replay::Replay& replay, Excerpt excerpt, const std::string& actor);

/// The walls and pellets of a script's level. Throws UsageError if the game has no board.
map::Grid grid_of(const replay::Script& script);

}  // namespace mazekit::draw
