#pragma once

#include <optional>
#include <vector>

#include "mazekit/batch/plan.hpp"
#include "mazekit/batch/variation.hpp"

namespace mazekit::batch {

struct Tuned {
    Settings settings;        ///< with the values that were found, which `varied` lists
    std::uint64_t games = 0;  ///< that the search played, on all levels
};

/// Looks for values that put each target's figure inside its range on every level, or else for the nearest. It plays at
/// most `budget` games, 10,000 a level if none is given, and none that a batch of the settings would play. Throws
/// UsageError, and InputError if a level cannot be played.
Tuned tune(const Settings& settings, std::vector<Variation> variations, std::optional<std::uint64_t> budget,
           const Session& session);

/// The gate that holds if the figure is inside the range.
std::string target_gate(const std::string& figure, const stats::Interval& range);

}  // namespace mazekit::batch
