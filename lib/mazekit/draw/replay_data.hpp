#pragma once

#include <string>

#include "mazekit/draw/board.hpp"
#include "mazekit/draw/replay_page.hpp"

namespace mazekit::draw {

/// Plays the replay, and gives the data that replay_page.js describes. Throws UsageError if there would be too much.
Json replay_data(const sim::Game& game, const replay::Replay& replay, const Board& board, Excerpt excerpt,
                 const std::string& actor);

}  // namespace mazekit::draw
