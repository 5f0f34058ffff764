#include "mazekit/batch/tune.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "mazekit/batch/batch.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/stats/search.hpp"

namespace mazekit::batch {
namespace {

/// Numbers are put in order, so that neighbours act alike.
stats::Axis axis_of(Variation& variation) {
    const bool is_ordered =
        std::ranges::all_of(variation.values, [](const std::string& value) { return parse_number(value).has_value(); });
    if (is_ordered)
        std::ranges::stable_sort(variation.values, {}, [](const std::string& value) { return *parse_number(value); });
    return {variation.values.size(), is_ordered};
}

stats::Goal goal_of(const std::string& figure, const stats::Interval& range) {
    const bool is_rate = figure.ends_with("_rate");
    if (is_previous(figure) ||
        !(is_rate || figure.ends_with(".mean") || figure.ends_with(".p50") || figure.ends_with(".p95"))) {
        throw UsageError(
            fmt::format("a target is on a rate, such as win_rate, or on a metric's .mean, .p50 or .p95, and not on {}",
                        quote(figure)));
    }
    if (is_rate && (range.low < 0 || range.high > 1))
        throw UsageError(fmt::format("the target for {} must be within 0..1", figure));
    return {range, is_rate};
}

/// Nothing if no game gave that metric.
std::optional<stats::Measure> measure(const std::string& figure, const Figures& figures, const LevelResult& level) {
    const auto found = figures.find(figure);
    if (found == figures.end()) return std::nullopt;
    stats::Measure measured{found->second.value.number()};
    for (const auto& [name, summary] : level.metrics) {
        // A percentile of a normal metric varies about this much more than its mean.
        const std::string stem = figure_name(name);
        const double factor = figure == stem + ".mean" ? 1 : figure == stem + ".p50" ? 1.25 : 2.1;
        const double rarity = static_cast<double>(level.games) / static_cast<double>(summary.count);
        if (figure.substr(0, figure.rfind('.')) == stem)
            measured.deviation = factor * summary.deviation * std::sqrt(rarity);
    }
    return measured;
}

/// Only the levels that have a target. Throws InputError for any mistake in a file.
Plan plan_search(const Settings& settings, const Session& session) {
    Findings findings;
    Plan plan(settings, session, findings);
    throw_if_errors(findings);
    std::erase_if(plan.levels, [](const PlannedLevel& level) { return level.targets.empty(); });
    if (plan.levels.empty())
        throw UsageError("there is nothing to aim for; give a target, such as --target win_rate=0.55..0.65");
    for (PlannedLevel& level : plan.levels) {
        for (const auto& [figure, range] : level.targets) {
            goal_of(figure, range);
            level.gates.push_back(target_gate(figure, range));
        }
    }
    check_names(plan);
    return plan;
}

}  // namespace

Tuned tune(const Settings& settings, std::vector<Variation> variations, std::optional<std::uint64_t> budget,
           const Session& session) {
    stats::Search search{.final_games = settings.games};
    for (Variation& variation : variations) search.axes.push_back(axis_of(variation));
    Settings quiet = settings;
    quiet.outputs = {};
    quiet.stop_early = false;
    quiet.game.reset();

    // A value that the game refuses is found now, and not when the search happens on it.
    stats::Candidate ends(variations.size());
    const Plan first = plan_search(with_values(quiet, variations, ends), session);
    for (std::size_t i = 0; i < ends.size(); ++i) {
        for (ends[i] = variations[i].values.size() - 1; ends[i] > 0;
             ends[i] = search.axes[i].is_ordered ? 0 : ends[i] - 1)
            plan_search(with_values(quiet, variations, ends), session);
    }
    for (const PlannedLevel& level : first.levels) {
        for (const auto& [figure, range] : level.targets) search.goals.push_back(goal_of(figure, range));
    }
    const std::uint64_t levels = first.levels.size();
    search.budget = budget ? *budget / levels : 10'000;
    if (search.budget == 0)
        throw UsageError(fmt::format("--budget must allow a game on each of the {}", counted(levels, "level")));

    std::uint64_t played = 0;  // on each level
    std::set<std::string> seen;
    const Control unwatched{session.control.jobs, session.control.stop};
    search.play = [&](const stats::Candidate& candidate, std::uint64_t games) {
        Plan plan = plan_search(with_values(quiet, variations, candidate), session);
        plan.games = {settings.seed, first.games.count + played, games};
        plan.plays_first_again = false;
        Findings findings;
        const Batch batch = run_batch(plan, unwatched, nullptr, findings);
        throw_if_errors(findings);
        if (batch.levels.size() != levels) throw UsageError("the game refused a level");
        played += games;
        if (session.control.progress) session.control.progress(played * levels, search.budget * levels);

        std::vector<std::optional<stats::Measure>> measures;
        for (const LevelResult& level : batch.levels) {
            const Figures figures = batch.figures(level);
            for (const auto& [figure, range] : plan.levels[level.index].targets) {
                measures.push_back(measure(figure, figures, level));
                // A misspelt metric must not cost the whole budget.
                if (measures.back()) seen.insert(figure);
                if (played >= 500 && !seen.contains(figure)) find_figure(figures, figure, "the target");
            }
        }
        return measures;
    };
    const stats::Candidate best = stats::find_best(search);
    return {with_values(settings, variations, best), played * levels};
}

std::string target_gate(const std::string& figure, const stats::Interval& range) {
    return fmt::format("{0} >= {1} && {0} <= {2}", figure, number_text(range.low), number_text(range.high));
}

}  // namespace mazekit::batch
