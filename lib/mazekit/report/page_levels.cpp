#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/report/page_parts.hpp"

namespace mazekit::report {
namespace {

Xml tag_html(const std::string& name, const stats::TagCounts& counts, std::uint64_t games) {
    if (counts.has_too_many)
        return draw::html_figure(name, xml("<p>It has over 10,000 values, which are not counted.</p>"));
    std::vector<std::pair<std::string, std::uint64_t>> values(counts.games.begin(), counts.games.end());
    std::ranges::stable_sort(values, std::greater(), [](const auto& value) { return value.second; });
    if (constexpr std::size_t most = stats::TagSummary::most_listed; values.size() > most + 1) {
        for (std::size_t i = most + 1; i < values.size(); ++i) values[most].second += values[i].second;
        values[most].first = '(' + counted(values.size() - most, "other") + ')';
        values.resize(most + 1);
    }
    const auto share = [&](const auto& value) {
        return draw::Estimate{.label = shortened(value.first, 200),
                              .value = static_cast<double>(value.second) / static_cast<double>(games),
                              .interval = stats::rate_interval(value.second, games)};
    };
    return draw::html_figure(fmt::format("{}, as a share of {}", name, counted(games, "game")),
                             draw::bar_chart(collect(values, share), percent));
}

Xml tags_html(std::span<const ShownLevel> levels) {
    std::map<std::string, stats::TagCounts> tags;
    std::uint64_t games = 0;
    for (const ShownLevel& level : levels) {
        games += level.result->games;
        for (const auto& [name, counts] : level.result->tally->tags) tags[name].merge(counts);
    }
    Xml figures;
    for (const auto& [name, counts] : tags) figures += tag_html(name, counts, games);
    return draw::html_row(figures);
}

Xml pictures_html(const batch::LevelResult& level) {
    Xml histograms, maps;
    for (const auto& [name, summary] : level.metrics)
        histograms +=
            draw::html_figure(name, draw::histogram_svg(level.tally->statistic(name).histogram(), name, rounded));
    if (const draw::Board board(level.board); !board.empty()) {
        for (const auto& [caption, heat] : level.tally->heat)
            maps += draw::html_figure(caption, draw::heat_html(board.grid, heat, caption), xml(R"(class="map")"));
    }
    return draw::html_row(histograms) + draw::html_row(maps);
}

/// By level. Those that failed have the first claim on the page's room.
std::vector<Xml> all_pictures(const std::vector<ShownLevel>& levels) {
    std::vector<Xml> pictures(levels.size(), xml(R"(<p class="soft">{}</p>)", no_room_for_pictures));
    std::size_t bytes = 0;
    for (const bool failed : {true, false}) {
        for (std::size_t i = 0; i < levels.size() && bytes < most_picture_bytes; ++i) {
            if (levels[i].result->failed() != failed) continue;
            pictures[i] = pictures_html(*levels[i].result);
            bytes += pictures[i].str().size();
        }
    }
    return pictures;
}

Xml details_html(const ShownLevel& shown) {
    const batch::LevelResult& level = *shown.result;
    Xml gates, outcomes;
    for (const batch::GateResult& gate : level.gates) gates += gate_html(gate);
    for (std::size_t i = 0; i < level.outcomes.size(); ++i)
        outcomes += xml(" · {} {}", shown.batch->outcomes[i], percent(level.share_of(level.outcomes[i].games)));
    return xml(R"(<ul class="gates">{}</ul><p>{}{}</p><p class="soft">Its first game: <code>{}</code></p>{}{})", gates,
               counted(level.games, "game"), outcomes, level.rerun.line(level.path, shown.batch->games.first),
               level.metrics.empty() ? Xml() : metrics_table(level).html(), tags_html({&shown, 1}));
}

Xml level_html(const PageContent& page, const ShownLevel& level, const Xml& pictures) {
    const draw::Estimate rate = page.leading_rate(level);
    const bool is_judged = contains(level.result->gates, false, &batch::GateResult::skipped);
    const std::string_view verdict = rate.has_failed ? "FAIL" : is_judged ? "pass" : "";
    return xml(
        R"(<details class="level"{}><summary><span title="{}">{}</span><b class="{}">{}</b>{}<span class="number">{}</span>)"
        R"(<span class="number soft interval">{}</span></summary><div id="{}">{}{}</div></details>)"
        "\n",
        page.levels.size() == 1 ? " open" : "", level.result->name, level.title, lowercase(verdict), verdict,
        draw::bar_svg(rate), percent(rate.value), span(rate.interval, true), level.anchor, details_html(level),
        pictures);
}

}  // namespace

Xml level_chart_html(const PageContent& page) {
    if (page.levels.size() < 2) return {};
    const auto rate_of = [&](const ShownLevel& level) { return page.leading_rate(level); };
    const std::string title = fmt::format("Rate of {} by level, with 95% intervals", page.leading_outcome);
    return draw::html_section("chart", title, draw::rates_chart(collect(page.levels, rate_of), title, percent));
}

Xml levels_html(const PageContent& page) {
    if (page.levels.empty()) return {};
    const std::vector<Xml> pictures = all_pictures(page.levels);
    Xml levels;
    for (std::size_t i = 0; i < page.levels.size(); ++i) levels += level_html(page, page.levels[i], pictures[i]);
    if (page.levels.size() > 1)
        levels += xml("<details><summary>Every outcome and mean, as one table</summary>{}</details>",
                      page.table_html(overview_table(page.batches)));
    return draw::html_section("tags", "Tags", page.levels.size() > 1 ? tags_html(page.levels) : Xml()) +
           draw::html_section("levels", fmt::format("Outcomes: the rate of {} on each level", page.leading_outcome),
                              levels);
}

}  // namespace mazekit::report
