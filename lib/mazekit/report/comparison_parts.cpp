#include "mazekit/report/comparison_parts.hpp"

#include <fmt/format.h>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::report {

std::string identical_line(const batch::Comparison& comparison) {
    if (comparison.what_changed.empty() || !comparison.is_identical()) return {};
    return "Every pair of games is identical in every figure, although " + comparison.what_changed + '.';
}

std::string correction_line(const batch::Comparison& comparison) {
    std::size_t gated = 0, others = 0;
    for (const batch::LevelComparison& level : comparison.levels) {
        for (const batch::Difference& each : level.differences) ++(each.is_gated ? gated : others);
    }
    if (gated == 0 || others == 0) {
        return fmt::format("Each interval is 95% on its own; the {} are corrected together, by Holm's method.",
                           counted(gated + others, "verdict"));
    }
    return fmt::format(
        "Each interval is 95% on its own; Holm's method corrects two groups separately: the {} that gates use, and the "
        "other {}.",
        counted(gated, "verdict"), grouped(others));
}

Table differences_table(const std::vector<batch::Difference>& differences) {
    const auto row = [](const batch::Difference& each) {
        const auto plain = each.is_rate ? percent : rounded;
        const auto change = [&](double by) {
            return each.is_rate ? fmt::format("{:+.1f}", 100 * by) : (by > 0 ? "+" : "") + rounded(by);
        };
        return std::vector<std::string>{
            each.name,
            plain(each.a),
            plain(each.b),
            change(each.difference) + (each.is_rate ? " points" : ""),
            each.interval ? change(each.interval->low) + " to " + change(each.interval->high) : "-",
            std::string(each.verdict())};
    };
    return {{"measure", "A", "B", "B - A", "95% interval", "B is"}, collect(differences, row)};
}

std::string pairs_title(const batch::LevelComparison& level) {
    return fmt::format("{}: {} of games", level.name(), counted(level.pairs, "pair"));
}

ComparisonDigest::ComparisonDigest(const batch::Comparison& comparison) : remarks(comparison.notes) {
    std::size_t moved = 0, still = 0;
    for (const batch::LevelComparison& level : comparison.levels) {
        std::vector<batch::Difference> clear, unclear;
        for (const batch::Difference& each : level.differences) (each.is_significant ? clear : unclear).push_back(each);
        if (!clear.empty()) changed.push_back({pairs_title(level), differences_table(clear)});
        if (!unclear.empty()) unchanged.push_back({pairs_title(level), differences_table(unclear)});
        moved += clear.size();
        still += unclear.size();
        for (const batch::GateResult& gate : level.gates)
            (gate.failed() ? failed : gate.marginal ? marginal : passed).push_back({level.name(), &gate});
    }
    for (const std::string& level : comparison.added) remarks.push_back("added, so not compared: " + level);
    for (const std::string& level : comparison.removed) remarks.push_back("removed, so not compared: " + level);

    unchanged_title = counted(still, "figure") + " with no clear change";
    changes = moved == 0
                  ? "No figure changed by more than luck explains."
                  : fmt::format("{} of {} changed, on {} of {}.", grouped(moved), counted(moved + still, "figure"),
                                grouped(changed.size()), counted(comparison.levels.size(), "level"));
    if (const std::string identical = identical_line(comparison); !identical.empty()) changes = identical;
    if (comparison.levels.empty()) changes = "No games were compared.";

    const std::size_t gates = failed.size() + marginal.size() + passed.size();
    style = comparison.failed() ? "fail" : gates == 0 ? "soft" : marginal.empty() ? "pass" : "marginal";
    if (!comparison.unplayed.empty()) {
        verdict = fmt::format("Failed: {} could not be played", counted(comparison.unplayed.size(), "level"));
    } else if (!failed.empty()) {
        verdict = fmt::format("Failed: {} of {}", grouped(failed.size()), counted(gates, "gate"));
    } else {
        verdict = gates == 0 ? "Not judged: there are no gates" : "Passed: " + counted(gates, "gate");
        if (!marginal.empty()) verdict += fmt::format(", {} marginal", grouped(marginal.size()));
    }
}

}  // namespace mazekit::report
