#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/batch/plan.hpp"
#include "mazekit/batch/unplayed.hpp"
#include "mazekit/fsm/coverage.hpp"
#include "mazekit/owl/packed_tree.hpp"

namespace mazekit::batch {

/// The games of one level.
struct LevelResult {
    std::string name;
    std::size_t index = 0;  ///< among the plan's levels
    std::uint64_t games = 0;
    std::vector<stats::OutcomeCount> outcomes;
    std::vector<std::pair<std::string, stats::Summary>> metrics;
    std::vector<GateResult> gates;

    // Only for a shard or a report, since thousands of levels' histograms add up.
    std::optional<stats::Tally> tally;
    Json board;
    std::string fingerprint;

    /// The declared metrics come first, and the others by name.
    void summarise(const stats::Tally& from, const std::vector<std::string>& declared);

    [[nodiscard]] const stats::Summary* metric(const std::string& wanted) const;
};

/// What came of a plan.
struct Batch {
    std::string scenario;
    Json varied;  ///< in a sweep, the one name and its value
    std::vector<std::string> outcomes;
    std::vector<std::string> metrics;  ///< those declared
    Games games;
    std::vector<std::string> gates;
    Rerun rerun;
    std::string fingerprint;  ///< of the setup, for a shard
    std::vector<LevelResult> levels;
    std::vector<Unplayed> unplayed;
    bool shows_coverage = false;
    std::vector<fsm::Covered> coverage;
    std::vector<owl::PackedTree> trees;  ///< for a report to shade by coverage

    /// All that a gate on that level can name, but for coverage.
    [[nodiscard]] Figures figures(const LevelResult& level) const;
    [[nodiscard]] Figures coverage_figures() const;

    /// Fills in each level's gates. Throws UsageError for a name with no value.
    void judge();

    /// By a figure, or a metric's mean, rising; NAME:desc falls. Throws UsageError for an unknown name.
    void sort(const std::string& by);

    [[nodiscard]] bool failed() const;

    /// About levels whose figures may mislead.
    [[nodiscard]] std::vector<std::string> warnings() const;
};

/// Throws UsageError now if a gate or `sort` names what no game of the plan could give.
void check_names(const Plan& plan, const std::string& sort);

class GameRows;

/// Plays the plan, without judging its gates. `rows`, if given, gets a row for each game.
Batch run_batch(const Plan& plan, const Control& control, GameRows* rows, Findings& findings);

}  // namespace mazekit::batch
