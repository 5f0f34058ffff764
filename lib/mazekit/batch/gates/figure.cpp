#include "mazekit/batch/gates/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::batch {
namespace {

using stats::LevelSummary;
using stats::Summary;
using Sequence = std::optional<stats::Interval>;

Figure rate_of(const LevelSummary& level, std::size_t outcome) {
    const stats::OutcomeCount& own = level.outcomes[outcome];
    Figure rate{
        .value = level.share_of(own.games), .interval = stats::rate_interval(own.games, level.games), .is_share = true};
    if (!own.examples.empty()) rate.high_game = own.examples[0];
    for (const stats::OutcomeCount& other : level.outcomes) {
        if (&other != &own && !other.examples.empty())
            rate.low_game = std::min(rate.low_game.value_or(UINT64_MAX), other.examples[0]);
    }
    return rate;
}

Figure mean_of(const LevelSummary& level, std::size_t metric) {
    const Summary& summary = level.metrics[metric].second;
    return {summary.mean, summary.interval, summary.min.game, summary.max.game};
}

stats::Int128 millionths_in(stats::Int128 number) { return number; }
stats::Int128 millionths_in(const stats::Extreme& extreme) { return extreme.millionths; }

template <auto Member>
Figure statistic_of(const LevelSummary& level, std::size_t metric) {
    const Summary& summary = level.metrics[metric].second;
    return {stats::from_millionths(millionths_in(summary.*Member)).number(), {}, summary.min.game, summary.max.game};
}

Sequence sequence_of_rate(const LevelSummary& level, std::size_t outcome, double risk) {
    return stats::rate_sequence(level.outcomes[outcome].games, level.games, risk);
}

/// Only a metric that is always true or false has one, since its mean is a rate.
Sequence sequence_of_mean(const LevelSummary& level, std::size_t metric, double risk) {
    const auto& [name, summary] = level.metrics[metric];
    const auto booleans = level.tally->booleans.find(name);
    if (booleans == level.tally->booleans.end() || booleans->second != summary.count) return std::nullopt;
    return stats::rate_sequence(static_cast<std::uint64_t>(summary.sum / sim::million), summary.count, risk);
}

template <auto Member, int Percent>
constexpr FigureKind percentile(std::string_view ending, double spread) {
    const auto sequence = [](const LevelSummary& level, std::size_t metric, double risk) -> Sequence {
        return level.tally->statistic(level.metrics[metric].first).percentile_sequence(Percent / 100.0, risk);
    };
    return {.ending = ending,
            .measure = statistic_of<Member>,
            .sequence = sequence,
            .spread = spread,
            .is_percentile = true};
}

constexpr std::string_view previous_prefix = "previous.";
constexpr std::string_view rate_ending = "_rate";
constexpr std::string_view mean_ending = ".mean";

constexpr auto figure_kinds = std::to_array<FigureKind>({
    {rate_ending, rate_of, sequence_of_rate, /*spread=*/1, /*has_ends=*/true, /*is_rate=*/true},
    {mean_ending, mean_of, sequence_of_mean, /*spread=*/1, /*has_ends=*/true},
    {".sum", statistic_of<&Summary::sum>},
    {".min", statistic_of<&Summary::min>},
    {".max", statistic_of<&Summary::max>},
    percentile<&Summary::p50, 50>(".p50", 1.25),
    percentile<&Summary::p95, 95>(".p95", 2.1),
});

/// The ends of score.mean are score.low and score.high, and all three estimate `score`.
std::string estimate_of(const std::string& name) {
    for (const std::string_view ending : std::array<std::string_view, 3>{".low", ".high", mean_ending}) {
        if (name.ends_with(ending)) return name.substr(0, name.size() - ending.size());
    }
    return name;
}

}  // namespace

FigureName::FigureName(std::string spelled) : text(std::move(spelled)), own(text) {
    for (const FigureKind& each : figure_kinds) {
        if (text.ends_with(each.ending)) kind = &each;
    }
    // A metric may be called `previous` too.
    const bool is_of_that_metric =
        estimate_of(text) == "previous" || (kind != nullptr && text == fmt::format("previous{}", kind->ending));
    is_previous = text.starts_with(previous_prefix) && !is_of_that_metric;
    is_coverage = text == "coverage" || text.starts_with("coverage.");
    if (is_previous) own.erase(0, previous_prefix.size());
    estimate = estimate_of(own);
}

Figures level_figures(const std::vector<std::string>& outcomes, const LevelSummary& level) {
    const std::vector<std::string> metrics = collect(level.metrics, [](const auto& each) { return each.first; });
    require_distinct(outcomes);
    require_distinct(metrics);
    Figures all{{"games", {level.games}}};
    for (const FigureKind& kind : figure_kinds) {
        const std::vector<std::string>& subjects = kind.is_rate ? outcomes : metrics;
        for (std::size_t subject = 0; subject < subjects.size(); ++subject) {
            const std::string name = figure_name(subjects[subject]).append(kind.ending);
            Figure& figure = all[name] = kind.measure(level, subject);
            figure.kind = &kind;
            figure.subject = subject;
            if (kind.has_ends) add_ends(estimate_of(name), figure, all);
        }
    }
    return all;
}

Figures coverage_figures(const std::vector<fsm::Covered>& coverage) {
    const auto never = static_cast<double>(std::ranges::count(coverage, 0U, &fsm::Covered::count));
    Figures all, of_items;
    for (const fsm::Covered& part : coverage) {
        std::string name = part.name;
        if (const std::size_t arrow = name.find(" -> "); part.kind == "transition" && arrow != std::string::npos)
            name.replace(arrow, 4, ".to.");
        const bool is_item = part.kind != "state" && part.kind != "transition";
        expr::Value& count = (is_item ? of_items : all)["coverage." + figure_name(name)].value;
        count = count.number() + static_cast<double>(part.count);
    }
    all.merge(of_items);  // A leaf that is called what a state is must not count for it.
    if (coverage.empty()) return all;
    all["coverage"] = {.value = 1 - never / static_cast<double>(coverage.size()), .is_share = true};
    all["coverage.never"].value = never;
    return all;
}

void add_ends(const std::string& name, const Figure& figure, Figures& figures) {
    Figure end = figure;
    end.interval.reset();
    end.value = figure.interval ? expr::Value(figure.interval->low) : expr::Value();
    figures[name + ".low"] = end;
    end.value = figure.interval ? expr::Value(figure.interval->high) : expr::Value();
    figures[name + ".high"] = end;
}

void add_previous(const Figures& before, Figures& figures) {
    // Its example games are left out, since they are not this level's.
    for (const auto& [name, figure] : before)
        figures[std::string(previous_prefix) + name] = {figure.value, figure.interval, {}, {}, figure.is_share};
}

std::string rate_name(std::string_view outcome) { return figure_name(outcome).append(rate_ending); }
std::string mean_name(std::string_view metric) { return figure_name(metric).append(mean_ending); }

std::string figure_name(std::string_view name) {
    std::string spelled;
    for (; !name.empty(); name.remove_prefix(first_grapheme(name).size())) {
        spelled += is_alphanumeric_or(name[0], "_.") || is_letter(name) ? first_grapheme(name) : "_";
    }
    return spelled;
}

void require_distinct(const std::vector<std::string>& names) {
    std::map<std::string, std::string> by_spelling;
    for (const std::string& name : names) {
        const auto [entry, is_new] = by_spelling.emplace(figure_name(name), name);
        if (!is_new)
            throw UsageError(fmt::format("{} and {} would both be the figure {}; rename one", quote(entry->second),
                                         quote(name), quote(entry->first)));
    }
}

const Figure& find_figure(const Figures& figures, const std::string& name, const std::string& user) {
    if (const auto found = figures.find(name); found != figures.end()) return found->second;
    std::vector<std::string> known = collect(figures, [](const auto& each) { return each.first; });
    std::erase_if(known,
                  [&](const std::string& each) { return FigureName(each).is_previous && !name.starts_with("prev"); });
    std::string hint = suggest(name, known);
    for (const std::string& longer : {name + ".mean", name + ".diff", name + "_rate"}) {
        if (figures.contains(longer)) hint = suggest(longer, known);
    }
    if (hint.empty()) hint = "; the names are " + shortened(join(known, ", "), 900);
    throw UsageError(fmt::format("{} names {}, which these games do not give{}", user, quote(name), hint));
}

}  // namespace mazekit::batch
