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

/// By goal. Nothing where the games did not report its figure.
using Measures = std::vector<std::optional<Measure>>;

struct Search {
    std::vector<Axis> axes;
    std::vector<Goal> goals;
    std::uint64_t budget = 1;       ///< games in all
    std::uint64_t final_games = 1;  ///< how many the answer will be tried on
    /// Plays that many new games.
    std::function<Measures(const Candidate&, std::uint64_t games)> play;
    /// Plays an answer on `final_games` new games. If they miss a goal and the budget can bear them, they become part
    /// of the search, which goes on. The last call is for the candidate that the search gives.
    std::function<Measures(const Candidate&)> try_answer;
};

/// The candidate that is likeliest to meet every goal or, if none is likely to, the nearest.
Candidate find_best(const Search& search);

}  // namespace mazekit::stats
