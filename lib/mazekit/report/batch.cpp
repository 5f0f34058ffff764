#include "mazekit/report/batch.hpp"

#include <fmt/format.h>

#include "mazekit/bt/description.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/report/coverage.hpp"
#include "mazekit/report/unplayed.hpp"

namespace mazekit::report {
namespace {

using batch::Batch;
using batch::LevelResult;
using Batches = std::vector<Batch>;
using Names = std::vector<std::string>;

/// What all the batches have between them, in the order first met.
struct Columns {
    Names outcomes;
    Names metrics;
    std::string label;  ///< the heading of what tells batches apart, if anything has to

    explicit Columns(const Batches& batches) {
        const auto add = [](Names& names, const std::string& name) {
            if (!contains(names, name)) names.push_back(name);
        };
        for (const Batch& batch : batches) {
            for (const std::string& outcome : batch.outcomes) add(outcomes, outcome);
            for (const LevelResult& level : batch.levels) {
                for (const auto& [name, summary] : level.metrics) add(metrics, name);
            }
        }
        label = batches[0].varied.is_object() ? batches[0].varied.members()[0].key
                : batches.size() > 1          ? "scenario"
                                              : "";
    }

    [[nodiscard]] Names first_headings() const {
        return label.empty() ? Names{"level", "games"} : Names{"level", label, "games"};
    }

    [[nodiscard]] Names first_cells(const Batch& batch, const LevelResult& level, const std::string& games) const {
        if (label.empty()) return {level.name, games};
        return {level.name, batch.varied.is_object() ? bt::shown(batch.varied[label]) : batch.scenario, games};
    }
};

std::uint64_t games_ending(const Batch& batch, const LevelResult& level, const std::string& outcome) {
    const std::optional<std::size_t> position = index_of(batch.outcomes, outcome);
    return position ? level.outcomes[*position].games : 0;
}

double rate(std::uint64_t games, const LevelResult& level) {
    return static_cast<double>(games) / static_cast<double>(level.games);
}

Json rate_json(std::uint64_t games, const LevelResult& level) {
    const stats::Interval interval = stats::rate_interval(games, level.games);
    return Json::object({{"rate", rate(games, level)}, {"low", interval.low}, {"high", interval.high}});
}

Json summary_json(const stats::Summary& summary) {
    return Json::object({{"sum", stats::from_millionths(summary.sum)},
                         {"mean", summary.mean},
                         {"low", summary.interval ? Json(summary.interval->low) : Json()},
                         {"high", summary.interval ? Json(summary.interval->high) : Json()},
                         {"min", stats::from_millionths(summary.min.millionths)},
                         {"max", stats::from_millionths(summary.max.millionths)},
                         {"p50", stats::from_millionths(summary.p50)},
                         {"p95", stats::from_millionths(summary.p95)}});
}

Json level_json(const Batch& batch, const LevelResult& level) {
    Json outcomes = Json::object(), rates = Json::object(), metrics = Json::object();
    for (std::size_t i = 0; i < batch.outcomes.size(); ++i) {
        outcomes.set(batch.outcomes[i], level.outcomes[i].games);
        rates.set(batch.outcomes[i], rate_json(level.outcomes[i].games, level));
    }
    for (const auto& [name, summary] : level.metrics) {
        metrics.set(name, summary.count == level.games ? summary_json(summary)
                                                       : summary_json(summary).set("games", summary.count));
    }
    Json json = Json::object({{"level", level.name}});
    if (batch.varied.is_object()) json.set("set", batch.varied);
    json.set("games", level.games).set("outcomes", outcomes).set("rates", rates).set("metrics", metrics);
    return level.gates.empty() ? json : json.set("gates", gates_json(level.gates));
}

std::string batches_json(const Batches& batches) {
    Json levels = Json::array(), unplayed = Json::array(), coverage;
    for (const Batch& batch : batches) {
        for (const LevelResult& level : batch.levels) {
            Json json = level_json(batch, level);
            levels.push(batches.size() > 1 && !batch.scenario.empty() ? json.set("scenario", batch.scenario) : json);
        }
        for (const batch::Unplayed& each : batch.unplayed) unplayed.push(each.name);
        if (!batch.shows_coverage) continue;
        const Json parts = coverage_json(batch.coverage);
        coverage = Json(coverage.items());
        for (Json part : parts.items()) coverage.push(batch.varied.is_object() ? part.set("set", batch.varied) : part);
    }
    Json json = Json::object({{"levels", levels}});
    if (!unplayed.items().empty()) json.set("unplayed", unplayed);
    if (!coverage.is_null()) json.set("coverage", coverage);
    return to_text(json, json_style::pretty) + '\n';
}

std::string batches_csv(const Batches& batches) {
    const Columns columns(batches);
    const Json parts = summary_json({});
    Table table{columns.first_headings(),
                {},
                columns.label == "scenario" || batches[0].varied[columns.label].is_string() ? 2U : 1U};
    for (const std::string& outcome : columns.outcomes) {
        for (const char* ending : {"", "_rate", "_rate.low", "_rate.high"}) table.headings.push_back(outcome + ending);
    }
    for (const std::string& metric : columns.metrics) {
        for (const auto& part : parts.members()) table.headings.push_back(metric + '.' + part.key);
    }
    for (const Batch& batch : batches) {
        for (const LevelResult& level : batch.levels) {
            Names& row = table.rows.emplace_back(columns.first_cells(batch, level, std::to_string(level.games)));
            for (const std::string& outcome : columns.outcomes) {
                const std::uint64_t games = games_ending(batch, level, outcome);
                const Json rates = rate_json(games, level);
                row.push_back(std::to_string(games));
                for (const auto& part : rates.members()) row.push_back(part.value.spelling());
            }
            for (const std::string& metric : columns.metrics) {
                const Json summary = level.metric(metric) != nullptr ? summary_json(*level.metric(metric)) : Json();
                for (const auto& part : parts.members()) row.push_back(summary[part.key].spelling());
            }
        }
        for (const batch::Unplayed& each : batch.unplayed) {
            Names& row = table.rows.emplace_back(columns.first_cells(batch, {.name = each.name}, "0"));
            row.resize(table.headings.size());
        }
    }
    return table.csv();
}

std::string batches_junit(const Batches& batches) {
    std::vector<TestCase> tests;
    for (const LevelGates& level : gates_of(batches)) add_gate_tests(level, tests);
    for (const Batch& batch : batches) add_unplayed_tests(batch.unplayed, tests);
    return junit("mazekit-sim", tests);
}

std::string batches_for_people(const Batches& batches, bool as_markdown, bool colour) {
    const auto table = [&](const Table& cells) {
        return cells.rows.empty() ? "" : as_markdown ? cells.markdown() : cells.text(colour);
    };
    const auto line = [&](const std::string& text) { return list_line(text, as_markdown); };
    std::vector<std::string> sections{table(overview_table(batches))};
    if (batches.size() == 1 && batches[0].levels.size() == 1)
        sections.push_back(table(metrics_table(batches[0].levels[0])));
    for (const Batch& batch : batches) {
        sections.push_back(unplayed_text(batch.unplayed, as_markdown));
        if (!batch.shows_coverage) continue;
        const std::vector<std::string> never = never_ran(batch.coverage, "never ran");
        sections.push_back(table(coverage_table(batch.coverage)));
        sections.push_back(batch.coverage.empty() ? line("no brain is a tree or machine, so there is no coverage")
                                                  : join(collect(never, line), ""));
    }
    std::erase(sections, "");
    return join(sections, "\n") +
           (as_markdown ? gates_markdown(gates_of(batches)) : gates_text(gates_of(batches), colour));
}

}  // namespace

Table overview_table(const Batches& batches) {
    const Columns columns(batches);
    Table table{columns.first_headings(), {}, columns.label == "scenario" ? 2U : 1U};
    for (const std::string& outcome : columns.outcomes) {
        table.headings.push_back(outcome);
        if (&outcome == columns.outcomes.data()) table.headings.emplace_back("95% interval");
    }
    table.headings.insert(table.headings.end(), columns.metrics.begin(), columns.metrics.end());
    for (const Batch& batch : batches) {
        for (const LevelResult& level : batch.levels) {
            Names& row = table.rows.emplace_back(columns.first_cells(batch, level, grouped(level.games)));
            for (const std::string& outcome : columns.outcomes) {
                const std::uint64_t games = games_ending(batch, level, outcome);
                row.push_back(percent(rate(games, level)));
                if (&outcome == columns.outcomes.data())
                    row.push_back(span(stats::rate_interval(games, level.games), true));
            }
            for (const std::string& metric : columns.metrics)
                row.push_back(level.metric(metric) != nullptr ? rounded(level.metric(metric)->mean) : "-");
        }
    }
    if (batches[0].varied.is_object())
        std::ranges::stable_sort(table.rows, {}, [](const Names& row) { return row[0]; });
    return table;
}

Table metrics_table(const LevelResult& level) {
    const auto row = [](const auto& named) {
        const stats::Summary& summary = named.second;
        const auto value = [](std::int64_t millionths) {
            return rounded(static_cast<double>(millionths) / sim::million);
        };
        return Names{
            named.first,        rounded(summary.mean), span(summary.interval),       value(summary.min.millionths),
            value(summary.p50), value(summary.p95),    value(summary.max.millionths)};
    };
    return {{"metric", "mean", "95% interval", "min", "p50", "p95", "max"}, collect(level.metrics, row)};
}

std::string level_title(const Batches& batches, const Batch& batch, const std::string& level) {
    for (const auto& [name, value] : batch.varied.members())
        return fmt::format("{} ({}={})", level, name, bt::shown(value));
    return batches.size() > 1 && !batch.scenario.empty() ? fmt::format("{} ({})", level, batch.scenario) : level;
}

std::vector<LevelGates> gates_of(const Batches& batches) {
    std::vector<LevelGates> all;
    for (const Batch& batch : batches) {
        for (const LevelResult& level : batch.levels)
            all.push_back({level_title(batches, batch, level.name), level.gates, level.name});
    }
    return all;
}

std::string render(const Batches& batches, std::string_view format, bool colour) {
    if (format == "json") return batches_json(batches);
    if (format == "csv") return batches_csv(batches);
    if (format == "junit") return batches_junit(batches);
    return batches_for_people(batches, format == "markdown", colour);
}

}  // namespace mazekit::report
