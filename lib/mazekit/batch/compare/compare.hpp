#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazekit/batch/gates/gate.hpp"
#include "mazekit/batch/plan/plan.hpp"

/// Two sets of games, A and B, paired by level and number. Every difference is B less A.
namespace mazekit::batch {

struct Difference {
    std::string name;  ///< a metric, or an outcome's rate
    bool is_rate = false;
    double a = 0;
    double b = 0;
    double difference = 0;
    std::optional<stats::Interval> interval;
    double p_value = 1;
    bool is_same = false;         ///< in every pair
    bool is_gated = false;        ///< a gate names its verdict
    bool is_significant = false;  ///< after correcting for the others that are gated, or else for those that are not
    std::uint64_t low_game = 0;   ///< the pairs that differ most each way
    std::uint64_t high_game = 0;

    /// "higher", "lower" or "not distinguishable".
    [[nodiscard]] std::string_view verdict() const {
        return !is_significant ? "not distinguishable" : difference > 0 ? "higher" : "lower";
    }
};

struct LevelComparison {
    std::string level_a;
    std::string level_b;
    std::size_t index_a = 0;
    std::size_t index_b = 0;
    std::uint64_t pairs = 0;
    std::vector<Difference> differences;
    std::vector<GateResult> gates;
    std::function<std::string(std::uint64_t game)> rerun_b;  ///< empty for saved rows

    [[nodiscard]] std::string name() const { return level_a == level_b ? level_a : level_a + " -> " + level_b; }
};

struct Comparison {
    std::string name_a;  ///< for people
    std::string name_b;
    std::vector<LevelComparison> levels;
    std::vector<std::string> added;  ///< levels that only B has
    std::vector<std::string> removed;
    std::vector<std::string> notes;  ///< about what else does not pair
    std::vector<Unplayed> unplayed;
    std::string what_changed;  ///< why A and B might differ, as a clause; empty if their files are the same

    /// Whether no pair of games differs in any figure.
    [[nodiscard]] bool is_identical() const;

    /// Fills in each level's gates. Throws UsageError for a name with no value.
    void judge(const std::vector<Gate>& gates);
    [[nodiscard]] bool failed() const;
};

/// Builds both, and plays them side by side, so memory does not grow with the games.
Comparison compare_plans(const Plan& a, const Plan& b, const Control& control, Findings& findings,
                         const std::vector<Gate>& gates = {});

/// For two files that --games-out wrote. An outcome that is in neither has rate 0 if it is among `outcomes` or, where
/// the rows have that game's metrics, among the game's.
Comparison compare_files(const std::string& a, const std::string& b, std::vector<std::string> outcomes,
                         const sim::GameInfo& game, const std::vector<Gate>& gates);

/// Plays the plan into a file of rows, and compares that with `rows`, which are A or else B.
Comparison compare_with_rows(const Plan& plan, const std::string& rows, bool rows_are_a, const Control& control,
                             const std::vector<Gate>& gates, Findings& findings);

}  // namespace mazekit::batch
