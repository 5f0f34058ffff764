#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "mazekit/stats/intervals.hpp"

/// Looks through a grid for a place where several noisy figures are all inside their ranges. Each round plays a few
/// games where that is likeliest, by a model of each figure: the probability of feasibility of Gelbart, Snoek and
/// Adams, "Bayesian Optimization with Unknown Constraints" (2014).
namespace mazekit::stats {

struct Axis {
    std::size_t values = 1;
    bool is_ordered = true;  ///< whether neighbours are likely to act alike
};

/// Which value of each axis.
using Candidate = std::vector<std::size_t>;

struct Goal {
    Interval range;
    bool is_rate = false;
};

/// What some games gave for one figure.
struct Measure {
    double value = 0;
    double deviation = 0;  ///< between games
};

struct Search {
    std::vector<Axis> axes;
    std::vector<Goal> goals;
    std::uint64_t budget = 1;       ///< games in all
    std::uint64_t final_games = 1;  ///< how many the answer will be tried on
    /// Plays that many new games. For each goal, it gives nothing if they did not report its figure.
    std::function<std::vector<std::optional<Measure>>(const Candidate&, std::uint64_t games)> play;
};

/// The candidate that is likeliest to meet every goal or, if none is likely to, the nearest.
Candidate find_best(const Search& search);

}  // namespace mazekit::stats
