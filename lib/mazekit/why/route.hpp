#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazekit/aitest/test_file.hpp"
#include "mazekit/why/rerun.hpp"

namespace mazekit::why {

/// A moment of a recording, for a test to reach.
struct Goal {
    /// What must be as it was in the game. Each has all that is in those after it.
    enum class Likeness : std::uint8_t {
        timing,  ///< how long the state had been active
        memory,  ///< the brain's own values that the tick read
        trees,   ///< how each item ended
        states,  ///< the game's values and answers, the state before the tick, and the transition
    };

    std::vector<Moment> moments;          ///< from the recording's start to that one, without halts
    std::optional<expr::Formula> broken;  ///< an `always` that does not hold after it
};

/// Steps that take a new agent to a goal, which is the last tick of the last.
struct Route {
    aitest::TestFile file;  ///< of one case
    Goal::Likeness likeness = Goal::Likeness::timing;
    bool has_lead_in = false;                      ///< the recorded ticks did not reach the goal by themselves
    bool sets_clock = false;                       ///< its steps give `time` values, and do not wait for them
    std::optional<std::uint64_t> parameters_from;  ///< the tick whose tree parameters it has, if not the goal's
};

/// Tries the recorded ticks, and then searches for a way into them. No step can be taken out of what it gives. The
/// search is seeded, and gives up after a fixed number of ticks.
std::optional<Route> find_route(const Recorded& recorded, const Rerun& rerun, const Goal& goal);

}  // namespace mazekit::why
