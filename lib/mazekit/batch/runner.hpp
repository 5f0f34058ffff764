#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "mazekit/batch/results.hpp"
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

    /// The shard's share of them on that level, from and to. Shares rotate, so that levels of a few games each are
    /// spread evenly too.
    [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> share(std::size_t level) const;
};

/// What a person who started a long job can see of it and do to it.
struct Control {
    unsigned jobs = 1;
    const std::atomic<bool>* stop = nullptr;                                ///< when set, the job throws Interrupted
    std::function<void(std::uint64_t done, std::uint64_t total)> progress;  ///< called by one thread at a time
    std::function<void(std::string_view)> echo;   ///< for all that a program prints, when it plays one game alone
    std::function<void(const std::string&)> say;  ///< for what should not wait until the end
};

/// The games from `from` up to `to` on one level.
struct Task {
    std::size_t level = 0;
    std::string name;
    std::function<sim::LevelPtr(Findings&)> load;
    sim::MatchMaker make_match;
    std::uint64_t from = 0;
    std::uint64_t to = 0;
    std::function<std::string(std::uint64_t game)> rerun;  ///< the command that plays one again, if there is one
};

class RowWriter;

/// Games to play on many threads, and what to do with them. Nothing that comes out depends on the threads.
struct Run {
    const sim::GameInfo& info;
    std::uint64_t seed = 1;
    std::vector<Task> tasks;
    /// Called once for each task whose level could be played, in any order and from any thread.
    std::function<void(std::size_t level, const sim::Level&, stats::Tally)> finish;

    RowWriter* rows = nullptr;
    /// Those whose coverage is counted; the setup must then be observed.
    std::vector<fsm::MachinePtr> covered;
    bool wants_places = false;
};

struct PlayedGame {
    std::size_t level = 0;
    std::uint64_t game = 0;
    sim::Result result;
};

struct Played {
    std::vector<std::vector<std::uint64_t>> coverage;  ///< the counts of each of Run::covered
    std::optional<PlayedGame> first;                   ///< of those that were played, and not read from a file
};

/// Levels that cannot be played add their findings, and are left out. If games throw, the first one's exception is
/// thrown here.
Played play(const Run& run, const Control& control, Findings& findings);

/// One of a task's games once more, counted nowhere.
sim::Result play_again(const sim::GameInfo& info, std::uint64_t seed, Task task, std::uint64_t game,
                       const Control& control);

inline constexpr const char* why_games_differ =
    "the worker may carry state from one game into the next, or not follow its seed";

}  // namespace mazekit::batch
