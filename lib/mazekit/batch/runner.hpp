#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "mazekit/sim/game.hpp"
#include "mazekit/stats/tally.hpp"

namespace mazekit::batch {

/// A game could not be played to a result, which fails the whole batch. The message may have several lines.
class GameFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One of `count` machines that share a batch, from 1.
struct Shard {
    std::uint64_t index = 1;
    std::uint64_t count = 1;
    std::uint64_t first_task = 1;  ///< the numbers that a Slurm array gives them
    std::uint64_t task_step = 1;
};

/// Which games each level gets.
struct Games {
    std::uint64_t seed = 1;
    std::uint64_t first = 0;
    std::uint64_t count = 1000;
    Shard shard;

    /// The shard's stretch of them on that level, from and to. Stretches rotate, so that levels of a few games each are
    /// shared evenly too.
    [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> stretch(std::size_t level) const;
};

/// A number, or text if JavaScript would round it.
Json seed_json(std::uint64_t seed);
/// From either. Nothing unless it is a whole number below 2^64.
std::optional<std::uint64_t> read_seed(const Json& written);

/// What a person who started a long job can see of it and do to it.
struct Control {
    unsigned jobs = 1;
    const std::atomic<bool>* stop = nullptr;                                ///< when set, the job throws Interrupted
    std::function<void(std::uint64_t done, std::uint64_t total)> progress;  ///< called by one thread at a time
};

/// Games to play on many threads, and what to do with them. Nothing that comes out depends on the threads.
struct Run {
    const sim::GameInfo& info;
    const std::vector<sim::LevelSource>& levels;
    sim::MatchMaker make_match;
    Games games;
    /// Called once for each level that could be played, in any order and from any thread.
    std::function<void(std::size_t level, const sim::Level&, stats::Tally)> finish_level;

    /// If set, `add_row` makes a game's row on any thread, and `write_rows` gets them all in order.
    std::function<void(std::string& rows, std::size_t level, std::uint64_t game, const sim::Result&)> add_row;
    std::function<void(std::string_view)> write_rows;

    /// Those whose coverage is counted; the setup must then be observed.
    std::vector<fsm::MachinePtr> covered;
    bool wants_places = false;
};

/// Gives the counts of each of `covered`. Levels that cannot be played add their findings, and are left out. If games
/// throw, the first one's exception is thrown here.
std::vector<std::vector<std::uint64_t>> play(const Run& run, const Control& control, Findings& findings);

/// A result that holds the game's metrics, for Match::report().
sim::Result blank_result(const sim::GameInfo& info);

/// Makes `result` blank, keeping its memory, and has the match report. Throws std::out_of_range for an unknown outcome.
void take_result(const sim::Match& match, const sim::GameInfo& info, sim::Result& result);

}  // namespace mazekit::batch
