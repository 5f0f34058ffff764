#pragma once

#include <atomic>
#include <string>

#include "mazekit/draw/board.hpp"
#include "mazekit/replay/playback.hpp"
#include "terminal.hpp"

namespace mazekit::tools {

/// Runs games in the terminal, in real time.
class Screen {
public:
    Screen(std::chrono::milliseconds tick, const std::atomic<bool>& stop) : tick_(tick), stop_(stop) {}

    /// The points of earlier levels.
    std::int64_t carried_score = 0;

    /// Plays to the end of the game or of tick `last`, and says whether it got there before the person quit. With
    /// `steers`, the arrows are the player's keys.
    bool run(replay::Playback& playback, sim::Tick last, bool steers);

    /// Shows the game under a message for that many ticks. False if the person quit.
    bool announce(replay::Playback& playback, const std::string& message, int ticks);

private:
    /// Draws a frame, waits out a tick and obeys the keys. False if the person quit.
    bool frame(replay::Playback& playback, const std::string& message);
    void draw(const replay::Playback& playback, const std::string& message);

    Terminal terminal_;
    std::chrono::milliseconds tick_;
    const std::atomic<bool>& stop_;
    Terminal::Clock::time_point next_tick_;
    draw::Board board_;
    bool steers_ = false;
    bool is_paused_ = false;
};

}  // namespace mazekit::tools
