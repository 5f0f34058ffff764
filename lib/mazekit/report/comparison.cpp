#include "mazekit/report/comparison.hpp"

#include <fmt/format.h>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/report/comparison_parts.hpp"

namespace mazekit::report {
namespace {

using batch::Difference;
using batch::LevelComparison;

Json difference_json(const Difference& each) {
    return Json::object({{"a", each.a},
                         {"b", each.b},
                         {"diff", each.difference},
                         {"low", each.interval ? Json(each.interval->low) : Json()},
                         {"high", each.interval ? Json(each.interval->high) : Json()},
                         {"p", *parse_number(fmt::format("{:.4g}", each.p_value))},
                         {"verdict", each.verdict()}});
}

Json level_comparison_json(const LevelComparison& level) {
    Json json = Json::object({{"level", level.level_a},
                              {"level_b", level.level_b},
                              {"games", level.pairs},
                              {"differences", collect(level.differences, [](const Difference& each) {
                                   return Json::Member{each.name, difference_json(each)};
                               })}});
    return level.gates.empty() ? json : json.set("gates", gates_json(level.gates));
}

std::string comparison_csv(const batch::Comparison& comparison) {
    Table table{{"level", "measure", "games", "a", "b", "diff", "low", "high", "p", "verdict"}, {}, 2};
    if (const std::string identical = identical_line(comparison); !identical.empty())
        table.rows.push_back({"", identical, "", "", "", "", "", "", "", "identical"});
    for (const LevelComparison& level : comparison.levels) {
        for (const Difference& each : level.differences) {
            std::vector<std::string>& row =
                table.rows.emplace_back(std::vector{level.name(), each.name, std::to_string(level.pairs)});
            const Json json = difference_json(each);
            for (const auto& [key, value] : json.members())
                row.push_back(value.is_string() ? value.text() : value.spelling());
        }
    }
    return table.csv();
}

}  // namespace

std::string render(const batch::Comparison& comparison, std::string_view format, bool colour) {
    const std::string identical = identical_line(comparison);
    if (format == "json") {
        Json json = Json::object();
        if (!identical.empty()) json.set("identical", identical);
        json.set("levels", Json::array_of(comparison.levels, level_comparison_json));
        for (const auto& [key, texts] :
             {std::pair("added", &comparison.added), {"removed", &comparison.removed}, {"notes", &comparison.notes}}) {
            if (!texts->empty()) json.set(key, Json::array_of(*texts));
        }
        if (!comparison.unplayed.empty())
            json.set("unplayed", Json::array_of(comparison.unplayed, &batch::Unplayed::name));
        return to_text(json, json_style::pretty) + '\n';
    }
    if (format == "csv") return comparison_csv(comparison);
    if (format == "markdown") return comparison_markdown(comparison);
    const auto gates = collect(comparison.levels, [](const LevelComparison& level) {
        return LevelGates{level.name(), level.gates, level.level_b};
    });
    if (format == "junit") return gates_junit(gates, comparison.unplayed, identical);
    std::string text;
    if (!identical.empty()) text = printable(identical) + "\n\n";
    for (const LevelComparison& level : comparison.levels)
        text += printable(pairs_title(level)) + '\n' + differences_table(level.differences).text(colour) + '\n';
    text += correction_line(comparison) + '\n';
    if (!comparison.added.empty() || !comparison.removed.empty()) text += '\n';
    for (const std::string& level : comparison.added) text += list_line("added, so not compared: " + level, false);
    for (const std::string& level : comparison.removed) text += list_line("removed, so not compared: " + level, false);
    if (!comparison.unplayed.empty()) text += '\n' + unplayed_text(comparison.unplayed, false);
    return text + gates_text(gates, false, colour);
}

}  // namespace mazekit::report
