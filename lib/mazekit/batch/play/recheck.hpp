#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "mazekit/batch/plan/plan.hpp"
#include "mazekit/process/stopwatch.hpp"

namespace mazekit::batch {

/// Plays one of a plan's games once more, and gives the first thing that differs, such as `score 10 and then 12`. It
/// passes over what the settings say varies.
std::string change_when_played_again(const Plan& plan, const PlayedGame& game, const Control& control);

/// Finds out whether a worker's games depend on anything but their requests. A changed state often gives the same
/// result, so it takes many games to tell. Make one just before the games are played.
class Recheck {
public:
    struct Change {
        std::size_t level = 0;
        std::uint64_t game = 0;
        std::string what;  ///< such as `score 10 and then 12`
        bool was_alone = false;
    };

    explicit Recheck(const Plan& plan);

    /// Keeps a sample that is spread over the levels and games, and does not depend on the threads. Any may call it.
    void offer(std::size_t level, std::uint64_t game, const sim::Result& result);

    /// Plays the sample again: in another order on the workers that are running, and then each game on a new one. Each
    /// way has a least number of games, and goes on while it has cost little beside the batch.
    [[nodiscard]] std::optional<Change> find_change(const Control& control) const;

    /// Throws GameFailure.
    [[noreturn]] void fail(const Change& change) const;

private:
    /// How many games to play again.
    struct Effort {
        std::size_t least = 0;
        std::size_t most = 0;
        process::Seconds time;  ///< after which no more than the least are started
    };

    [[nodiscard]] std::optional<Change> play_again(const std::vector<const PlayedGame*>& games, const Effort& effort,
                                                   const Control& control) const;

    const Plan& plan_;
    std::size_t size_;
    process::Stopwatch since_start_;
    process::Seconds playing_time_{0};
    std::mutex mutex_;
    std::map<std::uint64_t, PlayedGame> sample_;  ///< those of the lowest ranks, which are hashes
    std::atomic<std::uint64_t> highest_rank_ = UINT64_MAX;
};

}  // namespace mazekit::batch
