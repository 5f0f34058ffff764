#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/batch/gates/figure.hpp"
#include "mazekit/expr/expression.hpp"

namespace mazekit::batch {

/// By name, the least and the most that each figure could be.
using Bounds = std::map<std::string, stats::Interval>;

struct GateResult {
    std::string gate;
    bool passed = false;
    bool skipped = false;   ///< it names the previous level, and there is none
    bool marginal = false;  ///< it would go the other way somewhere inside the intervals
    std::vector<std::pair<std::string, Figure>> figures;
    std::optional<std::uint64_t> example_game;  ///< one that helped to fail it
    std::string rerun;                          ///< the command that plays that game again

    [[nodiscard]] bool failed() const { return !passed && !skipped; }
};

/// An expression that must hold.
class Gate {
public:
    /// Throws UsageError if the text is not an expression, or is one that could pass by mistake.
    explicit Gate(const std::string& text);

    [[nodiscard]] const std::string& text() const { return expression_.text(); }
    [[nodiscard]] const std::vector<FigureName>& names() const { return names_; }
    [[nodiscard]] bool names_previous() const;

    /// Whether its verdict could differ between two points within the bounds, which must have all its names. It is
    /// never wrongly false, so it serves both to call a gate marginal and to stop a batch early.
    [[nodiscard]] bool could_flip_within(const Bounds& bounds) const;

    /// Throws UsageError for a name that is unknown or has no value, and for a share that is taken for a percentage.
    [[nodiscard]] GateResult judge(const Figures& figures) const;

private:
    void refuse_percentages(const GateResult& result) const;
    [[nodiscard]] std::optional<std::uint64_t> example_game(const GateResult& result,
                                                            const expr::Blackboard& values) const;

    expr::Scope scope_;
    expr::Expression expression_;
    std::vector<FigureName> names_;  ///< by slot
};

}  // namespace mazekit::batch
