#include "mazekit/batch/play/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "mazekit/core/hash.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::batch {
namespace {

constexpr std::string_view falling = ":desc";

std::string sort_name(const std::string& by, const Figures& figures) {
    const std::string name = by.substr(0, by.size() - (by.ends_with(falling) ? falling.size() : 0));
    return figures.contains(name + ".mean") ? name + ".mean" : name;
}

}  // namespace

bool LevelResult::failed() const { return std::ranges::any_of(gates, &GateResult::failed); }

std::uint64_t Batch::games_ending(const LevelResult& level, const std::string& outcome) const {
    const std::optional<std::size_t> position = index_of(outcomes, outcome);
    return position ? level.outcomes[*position].games : 0;
}

void Batch::judge() {
    assert(std::ranges::is_sorted(levels, {}, &LevelResult::index));
    const Figures covered = shared_figures();
    for (std::size_t i = 0; i < levels.size(); ++i) {
        LevelResult& level = levels[i];
        if (level.expect.empty()) continue;
        const bool has_previous = i > 0 && levels[i - 1].index + 1 == level.index;
        Figures all = figures(level);
        all.insert(covered.begin(), covered.end());
        for (const std::string& text : level.expect) {
            const Gate gate(text);
            if (gate.names_previous() && !has_previous) {
                level.gates.push_back({.gate = text, .skipped = true});
                continue;
            }
            if (gate.names_previous()) add_previous(figures(levels[i - 1]), all);
            GateResult& result = level.gates.emplace_back(gate.judge(all));
            if (result.example_game) result.rerun = level.rerun.line(level.path, *result.example_game);
        }
    }
}

void Batch::sort(const std::string& by) {
    if (by.empty() || by == "level") return;
    has_chosen_order = true;
    std::map<std::size_t, double> keys;
    for (const LevelResult& level : levels) {
        const Figures all = figures(level);
        keys[level.index] =
            find_figure(all, sort_name(by, all), "--sort").value.number() * (by.ends_with(falling) ? -1 : 1);
    }
    std::ranges::stable_sort(levels, {}, [&](const LevelResult& level) { return keys[level.index]; });
}

bool Batch::failed() const { return !unplayed.empty() || std::ranges::any_of(levels, &LevelResult::failed); }

std::uint64_t Batch::digest() const {
    Json all = Json::array();
    for (const LevelResult& level : levels) {
        for (const stats::OutcomeCount& outcome : level.outcomes)
            all.push(outcome.games).push(Json::array_of(outcome.examples));
        for (const auto& [name, summary] : level.metrics) {
            all.push(Json::array({name, summary.count, stats::from_millionths(summary.sum), summary.deviation,
                                  summary.min.game, summary.max.game}));
        }
        for (const stats::TagSummary& tag : level.tags) {
            for (const auto& [value, count] : tag.commonest) all.push(Json::array({tag.name, value, count}));
        }
    }
    return hash(to_text(all));
}

std::vector<std::string> Batch::warnings() const {
    constexpr std::size_t most_listed = 10;
    std::vector<std::string> lines = notes;
    for (const LevelResult& level : levels) {
        if (const std::uint64_t timeouts = games_ending(level, "timeout"); 20 * timeouts > level.games) {
            lines.push_back(
                fmt::format("{}: {} of {} timed out, so its figures say more about the time limit than the game",
                            level.name, grouped(timeouts), counted(level.games, "game")));
        }
        const auto is_constant = [](const auto& each) {
            return each.second.min.millionths == each.second.max.millionths;
        };
        const auto has_one_value = [](const stats::TagSummary& tag) { return tag.commonest.size() == 1; };
        if (level.games > 1 && contains(level.outcomes, level.games, &stats::OutcomeCount::games) &&
            std::ranges::all_of(level.metrics, is_constant) && std::ranges::all_of(level.tags, has_one_value)) {
            lines.push_back(fmt::format("{}: all {} came out the same, so the seed may not matter to them", level.name,
                                        counted(level.games, "game")));
        }
    }
    if (lines.size() <= most_listed) return lines;
    lines[most_listed] = fmt::format("and {} more like these", grouped(lines.size() - most_listed));
    lines.resize(most_listed + 1);
    return lines;
}

}  // namespace mazekit::batch
