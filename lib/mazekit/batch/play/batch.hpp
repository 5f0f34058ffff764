#pragma once

#include <string>
#include <vector>

#include "mazekit/batch/gates/gate.hpp"
#include "mazekit/batch/plan/plan.hpp"
#include "mazekit/fsm/coverage.hpp"
#include "mazekit/fsm/outline.hpp"
#include "mazekit/owl/packed_tree.hpp"

namespace mazekit::batch {

/// The games of one level.
struct LevelResult : stats::LevelSummary {
    std::string name;
    std::size_t index = 0;  ///< among the plan's levels
    std::string path;
    Rerun rerun;
    std::vector<std::string> expect;
    std::vector<GateResult> gates;

    // Only for a shard or a report.
    Json board;
    std::string fingerprint;

    [[nodiscard]] bool failed() const;
};

/// Past this, a tree would make a report too heavy to open.
inline constexpr std::size_t most_items_drawn = 20'000;

/// What came of a plan.
struct Batch {
    std::string scenario;
    Json varied;  ///< in a sweep, the names that vary, with their values
    std::vector<std::string> outcomes;
    std::vector<std::string> metrics;  ///< those declared
    Games games;
    std::string fingerprint;        ///< of the plan, for a shard
    Json files;                     ///< and the hashes of the game's files, by name
    bool has_chosen_order = false;  ///< by a scenario or --sort, as against path order
    std::vector<LevelResult> levels;
    std::vector<Unplayed> unplayed;
    std::vector<std::string> notes;  ///< warnings about how it was played
    bool shows_coverage = false;
    std::vector<fsm::Covered> coverage;

    // Only for a report.
    Json played;  ///< the brains or the command, and the values that were set, as texts by what they are
    std::vector<owl::PackedTree> trees;
    std::vector<fsm::Outline> machines;

    /// What a gate can name, of one level and of the whole.
    [[nodiscard]] Figures figures(const LevelResult& level) const { return level_figures(outcomes, level); }
    [[nodiscard]] Figures shared_figures() const { return shows_coverage ? coverage_figures(coverage) : Figures(); }

    /// 0 for an outcome that this game lacks.
    [[nodiscard]] std::uint64_t games_ending(const LevelResult& level, const std::string& outcome) const;

    /// Fills in each level's gates, while the levels are still in order. Throws UsageError for a name with no value.
    void judge();

    /// By a figure, or a metric's mean, rising; NAME:desc falls. Throws UsageError for an unknown name.
    void sort(const std::string& by);

    [[nodiscard]] bool failed() const;

    /// The same for two batches whose games came out the same.
    [[nodiscard]] std::uint64_t digest() const;

    /// The notes, and a line for each level whose figures may mislead.
    [[nodiscard]] std::vector<std::string> warnings() const;
};

class RowWriter;

/// Throws UsageError now if a gate, or the order asked for, names what no game of the plan could give.
void check_names(const Plan& plan);

/// Builds and plays the plan, without judging its gates. `rows`, if given, gets a row for each game.
Batch run_batch(const Plan& plan, const Control& control, RowWriter* rows, Findings& findings);

}  // namespace mazekit::batch
