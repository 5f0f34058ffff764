#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/expr/expression.hpp"
#include "mazekit/stats/intervals.hpp"

namespace mazekit::batch {

/// A number that a gate can name.
struct Figure {
    expr::Value value;  ///< not set if the games do not give it, as with the interval of one game
    std::optional<stats::Interval> interval;
    std::optional<std::uint64_t> low_game;   ///< a game that pulls it down
    std::optional<std::uint64_t> high_game;  ///< and one that pulls it up
    bool is_share = false;                   ///< of a whole, as a rate is, or a difference between two such
};

using Figures = std::map<std::string, Figure>;

/// By name, the least and the most that each figure could be.
using Bounds = std::map<std::string, stats::Interval>;

inline constexpr std::string_view previous_prefix = "previous.";

/// Whether it names a figure of the level before. A metric may be called `previous` too.
bool is_previous(std::string_view name);
bool is_coverage(std::string_view name);

/// Adds the figures of the level before, under their names as `previous`.
void add_previous(const Figures& before, Figures& figures);

/// A user's name as a gate spells it: whatever cannot be in a name becomes `_`.
std::string figure_name(std::string_view name);

/// Throws UsageError if a gate would spell two of them alike.
void require_distinct(const std::vector<std::string>& names);

/// Throws UsageError, with "did you mean", if the name is not among them. `user` is what asked for it.
const Figure& find_figure(const Figures& figures, const std::string& name, const std::string& user);

struct GateResult {
    std::string gate;
    bool passed = false;
    bool skipped = false;   ///< it names the previous level, and there is none
    bool marginal = false;  ///< it would go the other way somewhere inside the intervals
    std::vector<std::pair<std::string, Figure>> figures;
    std::optional<std::uint64_t> telling_game;  ///< one that helped to fail it
    std::string rerun;                          ///< the command that plays that game again

    [[nodiscard]] bool failed() const { return !passed && !skipped; }
};

/// An expression that must hold.
class Gate {
public:
    /// Throws UsageError if the text is not an expression, or is one that could pass by mistake.
    explicit Gate(const std::string& text);

    [[nodiscard]] const std::string& text() const { return expression_.text(); }
    [[nodiscard]] std::vector<std::string> names() const;

    [[nodiscard]] bool names_previous() const;

    /// Whether it has the same verdict wherever its figures are within the bounds, which must have all its names.
    [[nodiscard]] bool is_decided_within(const Bounds& bounds) const;

    /// Throws UsageError for a name that is unknown or has no value, and for a share that is taken for a percentage.
    [[nodiscard]] GateResult judge(const Figures& figures) const;

private:
    void refuse_percentages(const GateResult& result) const;
    [[nodiscard]] bool flips_within(const GateResult& result, expr::Blackboard values) const;
    [[nodiscard]] std::optional<std::uint64_t> telling_game(const GateResult& result,
                                                            const expr::Blackboard& values) const;

    expr::Scope scope_;
    expr::Expression expression_;
};

}  // namespace mazekit::batch
