#pragma once

#include <atomic>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "mazekit/sim/game.hpp"

/// Which games are to be played, and how playing them can fail.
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
    /// For work that cannot tell how far it is: what it is doing, and then nothing.
    std::function<void(const std::string&)> status;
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

struct PlayedGame {
    std::size_t level = 0;
    std::uint64_t game = 0;
    sim::Result result;
};

/// A level, scenario, brain or game that could not be played. Results carry these, so that no report looks green.
struct Unplayed {
    std::string name;
    std::string reason;  ///< its first line can stand alone
};

/// Each file that has errors, with the first of them.
std::vector<Unplayed> files_with_errors(const Findings& findings);

}  // namespace mazekit::batch
