#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazekit/batch/gates/gate.hpp"
#include "mazekit/batch/task.hpp"

/// Numbers, gates and what was not played as people read them, for batches and comparisons alike.
namespace mazekit::report {

/// To about four figures, with thousands grouped: "2,391", "12.35", "0.0042".
std::string rounded(double number);
std::string percent(double fraction);
/// "12.1 to 12.6", or "-" if there is none.
std::string span(const std::optional<stats::Interval>& interval, bool as_percent = false);

/// A line for a terminal, or an item of a Markdown list.
std::string list_line(const std::string& text, bool as_markdown);

/// The gates of one level.
struct LevelGates {
    std::string level;
    const std::vector<batch::GateResult>& results;
    std::string file = level;  ///< where `level` says more than its path
};

/// "pass" or "FAIL", and whether that is marginal.
std::string verdict_of(const batch::GateResult& gate);

/// "win_rate = 0.91 (95% interval 0.89 to 0.93)", for each name in the gate.
std::string gate_figures(const batch::GateResult& gate);

/// An item of a list.
std::string gate_markdown(const std::string& level, const batch::GateResult& gate);

/// Where there are many, those that simply pass are only counted.
std::string gates_text(const std::vector<LevelGates>& levels, bool as_markdown = false, bool colour = false);
Json gates_json(const std::vector<batch::GateResult>& results);

/// A test for each gate, for each level that has none, and for all that was not played. A remark is a skipped test.
std::string gates_junit(const std::vector<LevelGates>& levels, const std::vector<batch::Unplayed>& unplayed,
                        const std::string& remark = {});

/// Plain, with the first line of the reason.
std::string unplayed_line(const batch::Unplayed& unplayed);

/// A line each, for a terminal or as a Markdown list.
std::string unplayed_text(const std::vector<batch::Unplayed>& unplayed, bool as_markdown);

}  // namespace mazekit::report
