#include "mazekit/report/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mazekit/core/markup.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/draw/charts.hpp"
#include "mazekit/draw/grid_svg.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/draw/tree.hpp"
#include "mazekit/report/batch.hpp"
#include "mazekit/report/coverage.hpp"
#include "mazekit/report/unplayed.hpp"

namespace mazekit::report {
namespace {

/// Past this, a page would be too heavy to open. Its tables still hold everything.
constexpr std::size_t most_levels_drawn = 50;

std::string section(const std::string& heading, const std::string& body) {
    return body.empty() ? "" : fmt::format("<section>\n<h2>{}</h2>\n{}</section>\n", xml_text(heading), body);
}

std::string row_of(const std::string& figures) {
    return figures.empty() ? "" : "<div class=\"row\">\n" + figures + "</div>\n";
}

std::string gates_html(const std::vector<batch::Batch>& batches) {
    std::string rows;
    for (const LevelGates& level : gates_of(batches)) {
        for (const batch::GateResult& gate : level.results) {
            rows +=
                fmt::format(R"(<tr><td class="{}"><b>{}</b></td><td>{}</td><td><code>{}</code></td><td>{}{}</td></tr>)"
                            "\n",
                            gate.failed()                   ? "fail"
                            : gate.marginal || gate.skipped ? "marginal"
                                                            : "pass",
                            verdict_of(gate), xml_text(level.level), xml_text(gate.gate), xml_text(gate_figures(gate)),
                            gate.rerun.empty() ? "" : "<br>A telling game: <code>" + xml_text(gate.rerun) + "</code>");
        }
    }
    return rows.empty() ? "" : "<table>\n" + rows + "</table>\n";
}

std::string level_html(const batch::LevelResult& level) {
    std::string histograms, maps;
    for (const auto& [name, summary] : level.metrics) {
        histograms +=
            draw::html_figure(name, draw::histogram_svg(level.tally->statistic(name).histogram(), name, rounded));
    }
    if (const draw::Board board(level.board); !board.empty()) {
        for (const auto& [caption, heat] : level.tally->heat)
            maps += draw::html_figure(caption, draw::heat_svg(board.grid, heat, caption), R"(class="map")");
    }
    return metrics_table(level).html() + row_of(histograms) + row_of(maps);
}

/// Makes each item's id its place in `coverage`, which lists a file's items in the order that they are written.
bool number_by_coverage(bt::Tree& tree, const std::vector<fsm::Covered>& coverage) {
    std::vector<bt::Item*> items;
    bt::Item::each(tree.root, [&](bt::Item& item) { items.push_back(&item); });
    std::ranges::sort(items, {}, [](const bt::Item* item) { return item->spot().offset; });
    std::size_t row = index_of(coverage, tree.path(), &fsm::Covered::file).value_or(coverage.size());
    for (bt::Item* item : items) item->id = row++;
    return row <= coverage.size();
}

std::string coverage_html(const batch::Batch& batch) {
    if (batch.coverage.empty()) return {};
    const auto most = static_cast<double>(std::ranges::max(batch.coverage, {}, &fsm::Covered::count).count);
    const auto shade = [&](const bt::Item& item) {
        const std::uint64_t count = batch.coverage[item.id].count;
        if (count == 0) return draw::Shade{"#ffd4d8", "never"};
        return draw::Shade{fmt::format("hsl(145 55% {:.0f}%)", 97 - 24 * std::sqrt(static_cast<double>(count) / most)),
                           grouped(count)};
    };
    std::string figures;
    for (const owl::PackedTree& packed : batch.trees) {
        const std::unique_ptr<bt::Tree> tree = owl::unpack(packed);
        if (tree && number_by_coverage(*tree, batch.coverage))
            figures += draw::html_figure(packed.path, draw::tree_svg(*tree, shade));
    }
    return row_of(figures) + coverage_table(batch.coverage).html();
}

/// For one level of a sweep, a chart of each rate and each mean along the first name that varies. The batches are those
/// in which the other names have the values `others`.
std::string sweep_html(const std::vector<batch::Batch>& batches, const batch::LevelResult& first, const Json& others) {
    const std::string& varied = batches[0].varied.members()[0].key;
    std::vector<std::string> names =
        collect(batches[0].outcomes, [](const std::string& outcome) { return batch::figure_name(outcome) + "_rate"; });
    for (const auto& [metric, summary] : first.metrics) names.push_back(batch::figure_name(metric) + ".mean");
    std::map<std::string, std::vector<draw::ChartPoint>> points;
    for (const batch::Batch& batch : batches) {
        if (Json(batch.varied).erase(varied) != others) continue;
        const std::optional<std::size_t> level = index_of(batch.levels, first.index, &batch::LevelResult::index);
        const Json& value = batch.varied[varied];
        for (const auto& [name, figure] : level ? batch.figures(batch.levels[*level]) : batch::Figures()) {
            const double y = figure.value.number();
            points[name].push_back({value.number(static_cast<double>(&batch - batches.data())),
                                    batch::value_text(value), y, figure.interval.value_or(stats::Interval{y, y})});
        }
    }
    std::string figures;
    for (const std::string& name : names) {
        if (points[name].empty()) continue;
        const std::string caption = fmt::format("{} by {}", name, varied);
        figures += draw::html_figure(
            caption, draw::line_chart_svg(points[name], caption, name.ends_with("_rate") ? percent : rounded));
    }
    return row_of(figures);
}

}  // namespace

std::string page(const std::vector<batch::Batch>& batches) {
    const bool is_sweep = batches[0].varied.is_object();
    std::string overview = overview_table(batches).html(), details;
    std::size_t levels = 0;
    for (const batch::Batch& batch : batches) {
        for (const batch::Unplayed& each : batch.unplayed)
            overview += fmt::format("<p class=\"fail\">{}</p>\n", xml_text(unplayed_line(each)));
        for (const std::string& warning : batch.warnings())
            overview += fmt::format("<p class=\"marginal\">{}.</p>\n", xml_text(warning));
        const std::string first_name = is_sweep ? batch.varied.members()[0].key : "";
        if (is_sweep && batch.varied[first_name] != batches[0].varied[first_name]) continue;
        const Json others = Json(batch.varied).erase(first_name);
        const std::string with_others = others.members().empty() ? "" : " (" + values_text(others) + ')';
        for (const batch::LevelResult& level : batch.levels) {
            if (++levels > most_levels_drawn) continue;
            details += is_sweep ? section(level.name + with_others, sweep_html(batches, level, others))
                                : section(level_title(batches, batch, level.name), level_html(level));
        }
        if (!is_sweep) details += section(level_title(batches, batch, "Coverage"), coverage_html(batch));
    }
    if (levels > most_levels_drawn)
        overview += fmt::format("<p class=\"soft\">The first {} levels are drawn below; --sort chooses which.</p>\n",
                                most_levels_drawn);
    const std::string title = is_sweep
                                  ? "Sweep of " + join(collect(batches[0].varied.members(), &Json::Member::key), ", ")
                              : batches.size() == 1 && !batches[0].scenario.empty() ? batches[0].scenario
                                                                                    : "Batch";
    const Table tags = tags_table(batches);
    return draw::html_page(fmt::format("{}, seed {}", title, batches[0].games.seed),
                           section("Outcomes", overview) + section("Tags", tags.rows.empty() ? "" : tags.html()) +
                               section("Gates", gates_html(batches)) + details);
}

}  // namespace mazekit::report
