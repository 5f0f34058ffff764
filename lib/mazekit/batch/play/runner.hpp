#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/batch/task.hpp"
#include "mazekit/fsm/coverage.hpp"
#include "mazekit/stats/tally.hpp"

namespace mazekit::batch {

class Recheck;
class RowWriter;

/// Games to play on many threads, and what to do with them. Nothing that comes out depends on the threads.
struct Workload {
    const sim::GameInfo& info;
    std::uint64_t seed = 1;
    std::vector<Task> tasks;
    /// Called once for each task whose level could be played, in any order and from any thread.
    std::function<void(std::size_t level, const sim::Level&, stats::Tally)> finish;

    RowWriter* rows = nullptr;
    /// Those whose coverage is counted; the setup must then be observed.
    std::vector<fsm::MachinePtr> covered;
    fsm::CoverageSum* coverage = nullptr;  ///< gets their counts
    bool wants_places = false;
    Recheck* recheck = nullptr;  ///< is offered every game, whether it is played or was kept
};

/// Gives the first game that was played, and not read from a file. Levels that cannot be played add their findings, and
/// are left out. If games throw, the first one's exception is thrown here.
std::optional<PlayedGame> play(const Workload& workload, const Control& control, Findings& findings);

}  // namespace mazekit::batch
