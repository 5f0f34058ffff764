#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "mazekit/batch/results.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/report/page_parts.hpp"
#include "mazekit/report/sweep_map.hpp"

namespace mazekit::report {
namespace {

/// One level under each of the sweep's values.
using SweptLevel = std::vector<const ShownLevel*>;

std::vector<SweptLevel> swept_levels(const PageContent& page) {
    std::vector<SweptLevel> all;
    std::map<std::size_t, std::size_t> places;
    for (const ShownLevel& level : page.levels) {
        const auto [place, is_new] = places.emplace(level.result->index, all.size());
        if (is_new) all.emplace_back();
        all[place->second].push_back(&level);
    }
    return all;
}

/// Of the varied names whose values are all numbers, the one with the most. Empty if there is none.
std::string axis_of(const std::vector<batch::Batch>& batches) {
    std::string axis;
    std::size_t most = 0;
    for (const Json::Member& varied : batches[0].varied.members()) {
        const auto is_number = [&](const batch::Batch& batch) { return batch.varied[varied.key].is_number(); };
        std::set<double> values;
        for (const batch::Batch& batch : batches) values.insert(batch.varied[varied.key].number());
        if (values.size() <= most || !std::ranges::all_of(batches, is_number)) continue;
        axis = varied.key;
        most = values.size();
    }
    return axis;
}

/// One figure across the sweep: a line for each level or, with no axis, a bar for each value.
class SweepChart {
public:
    explicit SweepChart(std::string axis) : axis_(std::move(axis)) {}

    /// `line` tells the point's line from those of other levels.
    void add(const Json& varied, draw::Estimate point, const std::string& line = {}) {
        std::vector<std::string> names{line, values_text(axis_.empty() ? varied : Json(varied).erase(axis_))};
        std::erase(names, "");
        point.label = axis_.empty() ? join(names, ", ") : batch::value_text(varied[axis_]);
        point.x = varied[axis_].number();
        const std::string name = axis_.empty() ? "" : join(names, ", ");
        const auto [place, is_new] = places_.emplace(name, series_.size());
        if (is_new) series_.push_back({name, {}});
        series_[place->second].points.push_back(std::move(point));
    }

    [[nodiscard]] std::size_t lines() const { return series_.size(); }

    [[nodiscard]] Xml html(const std::string& figure, bool is_rate) const {
        if (series_.empty()) return {};
        const draw::NumberFormat format = is_rate ? percent : rounded;
        if (axis_.empty()) return draw::html_figure(figure, draw::bar_chart(series_[0].points, format));
        const std::string caption = fmt::format("{} by {}", figure, axis_);
        return draw::html_figure(caption, draw::line_chart(series_, caption, format, is_rate));
    }

private:
    std::string axis_;
    std::vector<draw::Series> series_;
    std::map<std::string, std::size_t> places_;
};

/// One of a level's figures, under each of the sweep's values that gives it.
struct SweptFigure {
    std::string name;
    bool is_rate = false;
    bool is_gated = false;
    std::vector<std::pair<const ShownLevel*, batch::Figure>> values;
};

/// The figures that gates name, and then each other rate and mean.
std::vector<SweptFigure> swept_figures(const SweptLevel& runs) {
    std::vector<SweptFigure> all;
    for (const ShownLevel* run : runs) {
        std::vector<std::string> gated, names;
        for (const batch::GateResult& gate : run->result->gates) {
            for (const auto& figure : gate.figures) gated.push_back(batch::FigureName(figure.first).estimate);
        }
        for (const std::string& outcome : run->batch->outcomes) names.push_back(batch::rate_name(outcome));
        for (const auto& metric : run->result->metrics) names.push_back(batch::mean_name(metric.first));
        for (const std::string& name : gated) {
            if (!contains(names, name)) names.push_back(name);
        }
        const batch::Figures figures = run->batch->figures(*run->result);
        for (const std::string& name : names) {
            const auto found = figures.find(name);
            if (found == figures.end() || !found->second.value.is_number()) continue;
            const batch::Figure& figure = found->second;
            const std::size_t place = index_of(all, name, &SweptFigure::name).value_or(all.size());
            if (place == all.size()) all.push_back({name, figure.is_share, contains(gated, name)});
            all[place].values.emplace_back(run, figure);
        }
    }
    std::ranges::stable_partition(all, &SweptFigure::is_gated);
    return all;
}

draw::HeatTable::Mark mark_of(const std::vector<batch::GateResult>& gates) {
    using enum draw::HeatTable::Mark;
    const bool is_judged = contains(gates, false, &batch::GateResult::skipped);
    if (!is_judged || std::ranges::any_of(gates, &batch::GateResult::failed)) return none;
    return contains(gates, true, &batch::GateResult::marginal) ? marginal_pass : pass;
}

/// "passes win_rate > 0.5 and score.mean > 9", or nothing if no gate was judged.
std::string target_of(const std::vector<batch::GateResult>& gates) {
    std::vector<std::string> texts;
    for (const batch::GateResult& gate : gates) {
        if (!gate.skipped && !contains(texts, gate.gate)) texts.push_back(gate.gate);
    }
    return texts.empty() ? "" : "passes " + join(texts, " and ");
}

Xml line_html(const SweptFigure& swept, const std::string& axis) {
    SweepChart chart(axis);
    for (const auto& [run, figure] : swept.values) {
        const double value = figure.value.number();
        chart.add(run->batch->varied, {.value = value,
                                       .interval = figure.interval.value_or(stats::Interval{value, value}),
                                       .has_failed = run->result->failed()});
    }
    return chart.html(swept.name, swept.is_rate);
}

Xml map_html(const SweptFigure& swept, const SweepMap& map) {
    std::vector<SweepMap::Point> points;
    points.reserve(swept.values.size());
    for (const auto& [run, figure] : swept.values)
        points.push_back({run->batch, figure.value.number(), figure.interval, mark_of(run->result->gates)});
    return map.html(swept.name, points, swept.is_rate ? percent : rounded,
                    target_of(swept.values[0].first->result->gates));
}

/// The leading rate, as a mean over the levels.
Xml all_levels_map_html(const PageContent& page, const SweepMap& map) {
    std::vector<SweepMap::Point> points;
    std::string target;
    for (const batch::Batch& batch : page.batches) {
        if (batch.levels.empty()) continue;
        double sum = 0;
        std::vector<batch::GateResult> gates;
        for (const batch::LevelResult& level : batch.levels) {
            sum += level.share_of(batch.games_ending(level, page.leading_outcome));
            gates.insert(gates.end(), level.gates.begin(), level.gates.end());
        }
        if (!gates.empty() && target.empty()) target = target_of(gates) + " on every level";
        points.push_back({&batch, sum / static_cast<double>(batch.levels.size()), std::nullopt,
                          batch.failed() ? draw::HeatTable::Mark::none : mark_of(gates)});
    }
    return map.html("The levels' mean " + batch::rate_name(page.leading_outcome), points, percent, target);
}

Xml all_levels_line_html(const PageContent& page) {
    // With more, lines could not be told apart, and each level's own chart serves better.
    constexpr std::size_t most_lines = 10, most_bars = 30;
    const std::string axis = axis_of(page.batches);
    SweepChart chart(axis);
    for (const ShownLevel& level : page.levels)
        chart.add(level.batch->varied, page.leading_rate(level), page.without_folder(level.result->name));
    const bool is_clear = axis.empty() ? page.levels.size() <= most_bars : chart.lines() <= most_lines;
    return is_clear ? chart.html(batch::rate_name(page.leading_outcome), true) : Xml();
}

Xml swept_level_html(const PageContent& page, const SweptLevel& runs, const Xml& charts, bool is_open) {
    const auto passing = std::ranges::count_if(runs, [](const ShownLevel* run) { return !run->result->failed(); });
    const batch::LevelResult& first = *runs[0]->result;
    Xml gates;
    for (const ShownLevel* run : runs) {
        for (const batch::GateResult& gate : run->result->gates) {
            if (gate.failed() && !gate.rerun.empty())
                gates += xml("<li>{}: <code>{}</code></li>", values_text(run->batch->varied), gate.rerun);
        }
    }
    if (!gates.empty())
        gates = xml(R"(<details><summary>Example games</summary><ul class="gates">{}</ul></details>)", gates);
    const std::string verdict = first.gates.empty() ? "" : fmt::format("{} of {} pass", passing, runs.size());
    return xml(
        R"(<details class="level swept"{}><summary><span title="{}">{}</span><span class="number {}">{}</span></summary><div id="{}">{}{}</div></details>)"
        "\n",
        is_open ? " open" : "", first.name, page.without_folder(first.name), passing == 0 ? "fail" : "soft", verdict,
        runs[0]->anchor, charts, gates);
}

}  // namespace

Xml sweep_chart_html(const PageContent& page) {
    const std::optional<SweepMap> map = SweepMap::of(page.batches);
    const std::vector<SweptLevel> all = swept_levels(page);
    Xml charts;
    if (all.size() > 1) {
        charts = map ? all_levels_map_html(page, *map) : all_levels_line_html(page);
    } else if (map && !all.empty()) {
        const std::vector<SweptFigure> figures = swept_figures(all[0]);
        for (const SweptFigure& figure : figures) {
            if (figure.is_gated || &figure == figures.data()) charts += map_html(figure, *map);
        }
    }

    Xml passing;
    for (const batch::Batch& batch : page.batches) {
        const bool is_judged = !batch.levels.empty() && !batch.levels[0].gates.empty();
        if (is_judged && !batch.failed()) passing += xml("<li><code>{}</code></li>", values_text(batch.varied));
    }
    if (!passing.empty())
        passing =
            draw::html_figure("These pass on every level", xml(R"(<ul class="short" tabindex="0">{}</ul>)", passing));
    return draw::html_section("chart", all.size() == 1 ? "At a glance" : "All levels",
                              draw::html_row(charts + passing));
}

Xml sweep_html(const PageContent& page) {
    const std::string axis = axis_of(page.batches);
    const std::optional<SweepMap> map = SweepMap::of(page.batches);
    const auto charts_html = [&](const SweptLevel& runs) {
        Xml charts;
        for (const SweptFigure& figure : swept_figures(runs))
            charts += map ? map_html(figure, *map) : line_html(figure, axis);
        return draw::html_row(charts);
    };
    const std::vector<SweptLevel> all = swept_levels(page);
    Xml levels;
    for (const SweptLevel& runs : all) {
        const bool has_room = levels.str().size() < most_picture_bytes;
        const Xml charts = has_room ? charts_html(runs) : xml(R"(<p class="soft">{}</p>)", no_room_for_pictures);
        levels += swept_level_html(page, runs, charts, &runs == all.data());
    }
    levels = draw::html_section("levels", map ? "Each level" : "Each level, with 95% intervals", levels);
    const Xml outcomes = draw::html_section("outcomes", "Outcomes", page.table_html(overview_table(page.batches)));
    const Table tags = tags_table(page.batches);
    // A level's maps are long, and would put the table out of sight.
    return (map ? outcomes + levels : levels + outcomes) +
           draw::html_section("tags", "Tags", tags.rows.empty() ? Xml() : page.table_html(tags));
}

}  // namespace mazekit::report
