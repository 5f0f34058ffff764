#pragma once

#include <string>
#include <vector>

#include "mazekit/report/comparison.hpp"
#include "mazekit/report/table.hpp"

/// What a comparison's text, Markdown and page have in common.
namespace mazekit::report {

/// Games that a change leaves all alike may not have been played with it. Empty if they differ, or nothing changed.
std::string identical_line(const batch::Comparison& comparison);
std::string correction_line(const batch::Comparison& comparison);
std::string pairs_title(const batch::LevelComparison& level);
Table differences_table(const std::vector<batch::Difference>& differences);

/// A comparison in the order that a reviewer needs it.
struct ComparisonDigest {
    struct Figures {
        std::string title;
        Table table;
    };
    struct Gate {
        std::string level;
        const batch::GateResult* result;
    };

    explicit ComparisonDigest(const batch::Comparison& comparison);

    std::string_view style;  ///< "pass", "marginal", "fail", or "soft" if it is not judged
    std::string verdict;
    std::string changes;               ///< a sentence
    std::vector<std::string> remarks;  ///< on what was not compared
    std::vector<Gate> failed;
    std::vector<Gate> marginal;    ///< of those that passed
    std::vector<Gate> passed;      ///< the rest
    std::vector<Figures> changed;  ///< by level
    std::vector<Figures> unchanged;
    std::string unchanged_title;
};

std::string comparison_markdown(const batch::Comparison& comparison);

}  // namespace mazekit::report
