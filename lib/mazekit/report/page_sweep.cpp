#include <algorithm>
#include <map>
#include <set>

#include "mazekit/batch/results.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/report/page_parts.hpp"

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

/// One figure across the sweep: a line for each choice of the other values or, with no axis, a bar for each value.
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

    [[nodiscard]] Xml html(const std::string& figure, const draw::NumberFormat& format) const {
        if (series_.empty()) return {};
        if (axis_.empty()) return draw::html_figure(figure, draw::bar_chart(series_[0].points, format));
        const std::string caption = fmt::format("{} by {}", figure, axis_);
        return draw::html_figure(caption, draw::line_chart(series_, caption, format));
    }

private:
    std::string axis_;
    std::vector<draw::Series> series_;
    std::map<std::string, std::size_t> places_;
};

/// Each rate, and the mean of each metric that any value has.
Xml charts_html(const SweptLevel& runs, const std::string& axis) {
    std::vector<std::string> rates, means;
    std::map<std::string, SweepChart> charts;
    for (const ShownLevel* run : runs) {
        const batch::Figures figures = run->batch->figures(*run->result);
        const auto add = [&](const std::string& name, std::vector<std::string>& names) {
            const auto [chart, is_new] = charts.try_emplace(name, axis);
            if (is_new) names.push_back(name);
            const batch::Figure& figure = figures.at(name);
            const double value = figure.value.number();
            chart->second.add(run->batch->varied, {.value = value,
                                                   .interval = figure.interval.value_or(stats::Interval{value, value}),
                                                   .has_failed = run->result->failed()});
        };
        for (const std::string& outcome : run->batch->outcomes) add(batch::rate_name(outcome), rates);
        for (const auto& metric : run->result->metrics) add(batch::mean_name(metric.first), means);
    }
    Xml figures;
    for (const std::string& name : rates) figures += charts.at(name).html(name, percent);
    for (const std::string& name : means) figures += charts.at(name).html(name, rounded);
    return draw::html_row(figures);
}

Xml swept_level_html(const SweptLevel& runs, const Xml& charts, bool is_open) {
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
        R"(<details class="level swept"{}><summary><span>{}</span><span class="number {}">{}</span></summary><div id="{}">{}{}</div></details>)"
        "\n",
        is_open ? " open" : "", first.name, passing == 0 ? "fail" : "soft", verdict, runs[0]->anchor, charts, gates);
}

}  // namespace

Xml sweep_chart_html(const PageContent& page) {
    // With more, lines could not be told apart, and each level's own chart serves better.
    constexpr std::size_t most_lines = 10, most_bars = 30;
    const std::string axis = axis_of(page.batches);
    SweepChart chart(axis);
    for (const ShownLevel& level : page.levels)
        chart.add(level.batch->varied, page.leading_rate(level), level.result->name);
    const bool is_clear =
        swept_levels(page).size() > 1 && (axis.empty() ? page.levels.size() <= most_bars : chart.lines() <= most_lines);

    Xml passing;
    for (const batch::Batch& batch : page.batches) {
        const bool is_judged = !batch.levels.empty() && !batch.levels[0].gates.empty();
        if (is_judged && !batch.failed()) passing += xml("<li><code>{}</code></li>", values_text(batch.varied));
    }
    if (!passing.empty())
        passing =
            draw::html_figure("These pass on every level", xml(R"(<ul class="short" tabindex="0">{}</ul>)", passing));
    const Xml lines = is_clear ? chart.html(batch::rate_name(page.leading_outcome), percent) : Xml();
    return draw::html_section("chart", "All levels", draw::html_row(lines + passing));
}

Xml sweep_html(const PageContent& page) {
    const std::string axis = axis_of(page.batches);
    const std::vector<SweptLevel> all = swept_levels(page);
    Xml levels;
    for (const SweptLevel& runs : all) {
        const bool has_room = levels.str().size() < most_picture_bytes;
        const Xml charts = has_room ? charts_html(runs, axis) : xml(R"(<p class="soft">{}</p>)", no_room_for_pictures);
        levels += swept_level_html(runs, charts, &runs == all.data());
    }
    const Table tags = tags_table(page.batches);
    return draw::html_section("levels", "Each level, with 95% intervals", levels) +
           draw::html_section("outcomes", "Outcomes", overview_table(page.batches).html()) +
           draw::html_section("tags", "Tags", tags.rows.empty() ? Xml() : tags.html());
}

}  // namespace mazekit::report
