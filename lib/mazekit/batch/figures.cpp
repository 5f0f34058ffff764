// Every figure that a gate, --sort or a target can name. docs/architecture.md says how to add one.

#include <algorithm>

#include "mazekit/batch/batch.hpp"
#include "mazekit/core/ranges.hpp"

namespace mazekit::batch {
namespace {

void add_with_interval(Figures& figures, const std::string& name, const std::string& stem, const Figure& figure) {
    const auto end = [&](double stats::Interval::* which) {
        return Figure{figure.interval ? expr::Value(*figure.interval.*which) : expr::Value(),
                      {},
                      figure.low_game,
                      figure.high_game,
                      figure.is_share};
    };
    figures[name] = figure;
    figures[stem + ".low"] = end(&stats::Interval::low);
    figures[stem + ".high"] = end(&stats::Interval::high);
}

void add_outcome(Figures& figures, const std::string& name, const stats::OutcomeCount& own, const LevelResult& level) {
    Figure rate{.value = static_cast<double>(own.games) / static_cast<double>(level.games),
                .interval = stats::rate_interval(own.games, level.games),
                .is_share = true};
    if (!own.examples.empty()) rate.high_game = own.examples[0];
    for (const stats::OutcomeCount& other : level.outcomes) {
        if (&other != &own && !other.examples.empty())
            rate.low_game = std::min(rate.low_game.value_or(UINT64_MAX), other.examples[0]);
    }
    add_with_interval(figures, name + "_rate", name + "_rate", rate);
}

void add_metric(Figures& figures, const std::string& name, const stats::Summary& summary) {
    const auto add = [&](const char* part, stats::Int128 millionths) {
        figures[name + part] = {stats::from_millionths(millionths).number(), {}, summary.min.game, summary.max.game};
    };
    add_with_interval(figures, name + ".mean", name,
                      {summary.mean, summary.interval, summary.min.game, summary.max.game});
    add(".sum", summary.sum);
    add(".min", summary.min.millionths);
    add(".max", summary.max.millionths);
    add(".p50", summary.p50);
    add(".p95", summary.p95);
}

}  // namespace

Figures Batch::figures(const LevelResult& level) const {
    require_distinct(outcomes);
    require_distinct(collect(level.metrics, [](const auto& each) { return each.first; }));
    Figures all{{"games", {level.games}}};
    for (std::size_t i = 0; i < outcomes.size(); ++i)
        add_outcome(all, figure_name(outcomes[i]), level.outcomes[i], level);
    for (const auto& [name, summary] : level.metrics) add_metric(all, figure_name(name), summary);
    return all;
}

Figures Batch::coverage_figures() const {
    if (!shows_coverage) return {};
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

}  // namespace mazekit::batch
