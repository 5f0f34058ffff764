#include "mazekit/batch/early_stop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "mazekit/core/error.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::batch {
namespace {

/// The figure that a name is about. As games are added, the ends of an interval close in on the figure itself.
std::string_view subject_of(std::string_view name) {
    if (is_previous(name)) name.remove_prefix(previous_prefix.size());
    for (const std::string_view part : {".low", ".high", ".mean"}) {
        if (name.ends_with(part)) return name.substr(0, name.size() - part.size());
    }
    return name;
}

/// A percentile is below a value if more than that share of all games would be, which is a question about a rate. See
/// Howard and Ramdas, "Sequential estimation of quantiles" (2022).
stats::Interval percentile_sequence(const stats::Statistic& statistic, std::uint64_t count, double share, double risk) {
    const auto is_ruled_out = [&](std::uint64_t games) { return !stats::is_plausible(share, games, count, risk); };
    stats::Interval bounds{-HUGE_VAL, HUGE_VAL};
    std::uint64_t below = 0;
    for (const auto& [millionths, games] : statistic.histogram()) {
        const double value = stats::from_millionths(millionths).number(), expected = share * static_cast<double>(count);
        if (static_cast<double>(below) < expected && is_ruled_out(below)) bounds.low = value;
        below += games;
        if (static_cast<double>(below) > expected && is_ruled_out(below)) return {bounds.low, value};
    }
    return bounds;
}

std::optional<stats::Interval> sequence_for(std::string_view subject, const Batch& batch, const LevelResult& level,
                                            double risk) {
    if (level.games == 0) return std::nullopt;
    for (std::size_t i = 0; i < batch.outcomes.size(); ++i) {
        if (subject == figure_name(batch.outcomes[i]) + "_rate")
            return stats::rate_sequence(level.outcomes[i].games, level.games, risk);
    }
    for (const auto& [name, summary] : level.metrics) {
        const std::string stem = figure_name(name);
        const auto booleans = level.tally->booleans.find(name);
        if (subject == stem && booleans != level.tally->booleans.end() && booleans->second == summary.count)
            return stats::rate_sequence(static_cast<std::uint64_t>(summary.sum / sim::million), summary.count, risk);
        if (subject == stem + ".p50")
            return percentile_sequence(level.tally->statistic(name), summary.count, 0.5, risk);
        if (subject == stem + ".p95")
            return percentile_sequence(level.tally->statistic(name), summary.count, 0.95, risk);
    }
    return std::nullopt;
}

}  // namespace

EarlyStop::EarlyStop(const Plan& plan) {
    if (!plan.settings.outputs.shard.empty())
        throw UsageError("--stop-early cannot be used with --shard, since no shard sees all the games");
    std::set<std::pair<std::size_t, std::string>> figures;
    for (std::size_t level = 0; level < plan.levels.size(); ++level) {
        for (const std::string& text : plan.levels[level].gates) {
            const Gate& gate = gates_.try_emplace(text, text).first->second;
            if (level == 0 && gate.names_previous()) continue;
            for (const std::string& name : gate.names())
                figures.emplace(is_previous(name) ? level - 1 : level, subject_of(name));
        }
    }
    if (gates_.empty() && !plan.levels.empty())
        throw UsageError("--stop-early needs a gate to decide, such as --expect 'win_rate > 0.6'");
    risk_ = 0.05 / static_cast<double>(std::max<std::size_t>(figures.size(), 1));
}

std::uint64_t EarlyStop::next_look(std::uint64_t games) {
    return games == 0 ? 20 : games + std::max<std::uint64_t>(10, games / 4);
}

Bounds EarlyStop::bounds_for(const Gate& gate, const Batch& batch, std::size_t level) const {
    Bounds bounds;
    for (const std::string& name : gate.names()) {
        const LevelResult& source = batch.levels[is_previous(name) ? level - 1 : level];
        if (const auto sequence = sequence_for(subject_of(name), batch, source, risk_)) bounds[name] = *sequence;
    }
    return bounds;
}

std::vector<bool> EarlyStop::undecided(const Batch& batch) const {
    std::vector<bool> is_open(batch.levels.size()), has_a_gate(batch.levels.size());
    for (const LevelResult& level : batch.levels) {
        for (const std::string& text : level.expect) {
            const Gate& gate = gates_.at(text);
            const bool has_previous = level.index > 0 && batch.levels[level.index - 1].games > 0;
            if (level.games == 0 || (gate.names_previous() && !has_previous)) continue;
            const Bounds bounds = bounds_for(gate, batch, level.index);
            const bool is_decided = bounds.size() == gate.names().size() && gate.is_decided_within(bounds);
            for (std::size_t i = gate.names_previous() ? level.index - 1 : level.index; i <= level.index; ++i) {
                has_a_gate[i] = true;
                if (!is_decided) is_open[i] = true;
            }
        }
    }
    for (std::size_t i = 0; i < is_open.size(); ++i) is_open[i] = is_open[i] || !has_a_gate[i];
    return is_open;
}

std::vector<std::string> EarlyStop::obstacles(const Batch& batch) const {
    std::set<std::string> lines;
    for (const LevelResult& level : batch.levels) {
        for (const std::string& text : level.games > 0 ? level.expect : std::vector<std::string>()) {
            for (const std::string& name : gates_.at(text).names()) {
                if (name.ends_with(".p50") || name.ends_with(".p95") ||
                    sequence_for(subject_of(name), batch, level, risk_))
                    continue;
                lines.insert(
                    fmt::format("the gate {} plays every game, since only rates, percentiles and true-or-false metrics "
                                "can stop early",
                                quote(text)));
            }
        }
    }
    return {lines.begin(), lines.end()};
}

}  // namespace mazekit::batch
