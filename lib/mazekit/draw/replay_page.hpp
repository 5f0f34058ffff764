#pragma once

#include <string>

#include "mazekit/draw/board.hpp"
#include "mazekit/draw/xml.hpp"
#include "mazekit/replay/replay.hpp"

namespace mazekit::draw {

/// Which ticks of a game to show.
struct Excerpt {
    sim::Tick from = 0;
    sim::Tick to = INT64_MAX;
};

/// One HTML file that plays the replay, and lights up an actor's trees tick by tick. The game must have a board.
/// Throws UsageError if the level or the excerpt is too large for a page.
std::string replay_page(const sim::Game& game, const replay::Replay& replay, Excerpt excerpt, const std::string& actor);

/// Plays the replay, and gives the page's data, which replay_board.js describes.
Json replay_data(const sim::Game& game, const replay::Replay& replay, const Board& board, Excerpt excerpt,
                 const std::string& actor);

/// What a page has that plays ticks, whether of a replay or a recording. These go around its stage.
Xml player_controls();
Xml mind_html(const std::vector<fsm::MachinePtr>& machines);

/// The whole of such a page. `stage_script` is the embedded file that draws its stage.
std::string player_page(std::string_view title, const Xml& layout, const Json& data, std::string_view stage_script,
                        bool may_frame = false);

}  // namespace mazekit::draw
