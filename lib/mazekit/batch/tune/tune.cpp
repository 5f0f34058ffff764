#include "mazekit/batch/tune/tune.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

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
    const FigureName name(figure);
    if (name.is_previous || name.kind == nullptr || name.kind->spread == 0) {
        throw UsageError(
            fmt::format("a target is on a rate, such as win_rate, or on a metric's .mean, .p50 or .p95, and not on {}",
                        quote(figure)));
    }
    const bool is_rate = name.kind->is_rate;
    if (is_rate && (range.low < 0 || range.high > 1))
        throw UsageError(fmt::format("the target for {} must be within 0..1", figure));
    return {range, is_rate};
}

/// Nothing if no game gave that metric.
std::optional<stats::Measure> measure(const std::string& name, const Figures& figures, const LevelResult& level) {
    if (!figures.contains(name)) return std::nullopt;
    const Figure& figure = figures.at(name);
    if (figure.kind->is_rate) return stats::Measure{figure.value.number()};
    const stats::Summary& summary = level.metrics[figure.subject].second;
    const double rarity = static_cast<double>(level.games) / static_cast<double>(summary.count);
    return stats::Measure{figure.value.number(), figure.kind->spread * summary.deviation * std::sqrt(rarity)};
}

/// The gate that holds if the figure is inside the range.
std::string target_gate(const std::string& figure, const stats::Interval& range) {
    return fmt::format("{0} >= {1} && {0} <= {2}", figure, number_text(range.low), number_text(range.high));
}

class Tuner {
public:
    Tuner(const Settings& settings, std::vector<Variation> variations, const Session& session)
        : settings_(settings), variations_(std::move(variations)), session_(session) {
        for (Variation& variation : variations_) axes_.push_back(axis_of(variation));
    }

    Tuned run(std::optional<std::uint64_t> budget) && {
        stats::Search search{.axes = axes_, .final_games = settings_.games};
        const Plan first = plan_round(stats::Candidate(axes_.size()));
        for (const PlannedLevel& level : first.levels) {
            ++levels_;
            for (const auto& [figure, range] : level.targets) search.goals.push_back(goal_of(figure, range));
        }
        if (levels_ == 0)
            throw UsageError("there is nothing to aim for; give a target, such as --target win_rate=0.55..0.65");
        search.budget = budget_ = budget ? *budget / levels_ : 10'000;
        if (budget_ == 0)
            throw UsageError(fmt::format("--budget must allow a game on each of the {}", counted(levels_, "level")));
        try_extremes();
        first.build(session_.control);
        for (std::size_t axis = 0; axis < axes_.size(); ++axis) require_effect(axis);
        search.play = [this](const stats::Candidate& candidate, std::uint64_t games) {
            return play_round(candidate, games);
        };
        search.try_answer = [this](const stats::Candidate& candidate) { return play_answer(candidate); };
        stats::find_best(search);
        return std::move(tuned_);
    }

private:
    /// With each target as a gate. Throws InputError for any mistake in a file.
    [[nodiscard]] Plan plan_with_targets(const Settings& settings) const {
        Findings findings;
        Plan plan(settings, session_, findings);
        throw_if_errors(findings);
        for (PlannedLevel& level : plan.levels) {
            const auto gates =
                collect(level.targets, [](const auto& each) { return target_gate(each.first, each.second); });
            level.gates.insert(level.gates.begin(), gates.begin(), gates.end());
        }
        check_names(plan);
        return plan;
    }

    /// Only the levels that have a target, with nothing counted for a report.
    [[nodiscard]] Plan plan_round(const stats::Candidate& candidate) const {
        Settings settings = with_values(settings_, variations_, candidate);
        settings.outputs = {};
        Plan plan = plan_with_targets(settings);
        std::erase_if(plan.levels, [](const PlannedLevel& level) { return level.targets.empty(); });
        plan.is_rechecked = false;
        return plan;
    }

    /// So that a value which the game refuses is found now, and not when the search happens on it.
    void try_extremes() const {
        for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
            stats::Candidate candidate(axes_.size());
            for (std::size_t value = axes_[axis].is_ordered ? axes_[axis].values - 1 : 1; value < axes_[axis].values;
                 ++value) {
                candidate[axis] = value;
                static_cast<void>(plan_round(candidate));
            }
        }
    }

    /// Or else the search would name any of its values as the answer. A few games are enough for most that have one.
    void require_effect(std::size_t axis) const {
        if (axes_[axis].values == 1) return;
        for (const std::uint64_t games : {std::uint64_t{20}, std::max<std::uint64_t>(settings_.games, 100)}) {
            for (const stats::Candidate& others : middle_and_corners(axis)) {
                if (changes_games(axis, others, games)) return;
            }
        }
        throw UsageError(fmt::format(
            "the games come out the same with each value of {} that was tried, so the game may never read it",
            quote(variations_[axis].name)));
    }

    /// Of the other axes, since a value may matter only beside some of theirs.
    [[nodiscard]] std::set<stats::Candidate> middle_and_corners(std::size_t axis) const {
        std::set<stats::Candidate> candidates;
        for (std::size_t halves = 0; halves <= 2; ++halves) {
            stats::Candidate candidate =
                collect(axes_, [&](const stats::Axis& each) { return (each.values - 1) * halves / 2; });
            candidate[axis] = 0;
            candidates.insert(candidate);
        }
        return candidates;
    }

    /// It tries every value of the axis on the same games, or five if they are numbers.
    [[nodiscard]] bool changes_games(std::size_t axis, stats::Candidate candidate, std::uint64_t games) const {
        const auto digest_with = [&](std::size_t value) {
            candidate[axis] = value;
            Plan plan = plan_round(candidate);
            plan.games = {settings_.seed, settings_.games, games};
            return play(plan, {session_.control.jobs, session_.control.stop}).digest();
        };
        const std::size_t last = axes_[axis].values - 1;
        const std::size_t steps = axes_[axis].is_ordered ? std::min<std::size_t>(last, 4) : last;
        const std::uint64_t first = digest_with(0);
        for (std::size_t step = steps; step > 0; --step) {
            if (digest_with(last * step / steps) != first) return true;
        }
        return false;
    }

    stats::Measures play_round(const stats::Candidate& candidate, std::uint64_t games) {
        Plan plan = plan_round(candidate);
        plan.games = {settings_.seed, settings_.games + played_, games};  // past those of the first answer
        const Batch batch = play(plan, {session_.control.jobs, session_.control.stop});
        played_ += games;
        if (session_.control.progress) session_.control.progress(played_ * levels_, budget_ * levels_);
        return measures_of(plan, batch);
    }

    /// The first answer gets the games that `run` would play, and each later one those of the next seed.
    stats::Measures play_answer(const stats::Candidate& candidate) {
        Settings settings = with_values(settings_, variations_, candidate);
        settings.seed += answers_++;
        Plan plan = plan_with_targets(settings);
        tuned_.values = std::exchange(plan.settings.varied, {});
        tuned_.games = played_ * levels_;
        tuned_.batch = play(plan, session_.control);
        played_ += settings.games;

        const auto is_on_target = [&](const LevelResult& level) {
            const Figures figures = tuned_.batch.figures(level);
            return std::ranges::all_of(plan.levels[level.index].targets, [&](const auto& target) {
                return figures.contains(target.first) &&
                       Gate(target_gate(target.first, target.second)).judge(figures).passed;
            });
        };
        tuned_.reached = std::ranges::all_of(tuned_.batch.levels, is_on_target);
        return measures_of(plan, tuned_.batch);
    }

    static Batch play(const Plan& plan, const Control& control) {
        Findings findings;
        Batch batch = run_batch(plan, control, nullptr, findings);
        throw_if_errors(findings);
        if (!batch.unplayed.empty()) throw UsageError("the game refused " + batch.unplayed[0].name);
        return batch;
    }

    stats::Measures measures_of(const Plan& plan, const Batch& batch) {
        constexpr std::uint64_t games_to_see_a_metric = 500;  // A misspelt one must not cost the whole budget.
        stats::Measures measures;
        for (const LevelResult& level : batch.levels) {
            const Figures figures = batch.figures(level);
            for (const auto& [figure, range] : plan.levels[level.index].targets) {
                measures.push_back(measure(figure, figures, level));
                if (measures.back()) seen_.insert(figure);
                if (played_ >= games_to_see_a_metric && !seen_.contains(figure))
                    find_figure(figures, figure, "the target");
            }
        }
        return measures;
    }

    const Settings& settings_;
    std::vector<Variation> variations_;
    const Session& session_;
    std::vector<stats::Axis> axes_;
    std::uint64_t levels_ = 0;  ///< that have a target
    std::uint64_t budget_ = 0;  ///< games on each of them
    std::uint64_t played_ = 0;
    std::uint64_t answers_ = 0;
    std::set<std::string> seen_;  ///< the targets' figures that some game gave
    Tuned tuned_;
};

}  // namespace

Tuned tune(const Settings& settings, std::vector<Variation> variations, std::optional<std::uint64_t> budget,
           const Session& session) {
    if (settings.game) throw UsageError("tune needs many games, so it cannot be used with --game");
    return Tuner(settings, std::move(variations), session).run(budget);
}

}  // namespace mazekit::batch
