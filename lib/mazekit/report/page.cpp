#include <algorithm>
#include <optional>
#include <string_view>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/draw/html.hpp"
#include "mazekit/report/page_parts.hpp"

namespace mazekit::report {
namespace {

std::string leading_outcome_of(const std::vector<ShownLevel>& levels, const batch::Batch& first) {
    for (const ShownLevel& level : levels) {
        for (const batch::GateResult& gate : level.result->gates) {
            for (const std::string& outcome : level.batch->outcomes) {
                const auto is_rate = [&](const auto& figure) {
                    const batch::FigureName name(figure.first);
                    return !name.is_previous && name.estimate == batch::rate_name(outcome);
                };
                // A gate on timeouts guards the other figures, and is not what a batch is played for.
                if (outcome != "timeout" && std::ranges::any_of(gate.figures, is_rate)) return outcome;
            }
        }
    }
    return first.outcomes.front();
}

std::string shared_folder(const std::vector<batch::Batch>& batches) {
    std::optional<std::string_view> shared;
    for (const batch::Batch& batch : batches) {
        for (const batch::LevelResult& level : batch.levels) {
            // What follows a level's file, such as its own values, may have slashes too.
            const std::string_view name = level.name;
            const std::string_view file = name.substr(0, std::min(name.find(", "), name.find('#')));
            const std::string_view before = shared.value_or(file);
            shared = std::string_view(before.begin(), std::ranges::mismatch(before, file).in1);
        }
    }
    return shared ? std::string(shared->substr(0, shared->rfind('/') + 1)) : "";
}

std::string title_of(const PageContent& page, bool is_tuning) {
    const batch::Batch& first = page.batches[0];
    const std::string name = page.batches.size() == 1 || page.is_sweep() ? first.scenario : "";
    const std::string varied = join(collect(first.varied.members(), &Json::Member::key), ", ");
    const std::string kind = is_tuning ? "Tuning" : page.is_sweep() ? "Sweep of " + varied : "Batch";
    return fmt::format("{}{}{}, seed {}", kind, name.empty() ? "" : ": ", name, first.games.seed);
}

}  // namespace

PageContent::PageContent(const std::vector<batch::Batch>& all) : batches(all), folder(shared_folder(all)) {
    for (const batch::Batch& batch : batches) {
        std::vector<const batch::LevelResult*> own = collect(batch.levels, [](const auto& level) { return &level; });
        // Nobody chose path order, in which 10 comes before 2. The order of a scenario or of --sort stays.
        const bool is_in_path_order =
            !batch.has_chosen_order && std::ranges::is_sorted(batch.levels, {}, &batch::LevelResult::name);
        if (is_in_path_order) std::ranges::stable_sort(own, is_naturally_before, &batch::LevelResult::name);
        for (const batch::LevelResult* level : own) {
            const std::size_t number = is_sweep() ? level->index : levels.size();
            levels.push_back({&batch, level, level_title(batches, batch, without_folder(level->name)),
                              fmt::format("level-{}", number + 1)});
        }
    }
    leading_outcome = leading_outcome_of(levels, batches[0]);
}

draw::Estimate PageContent::leading_rate(const ShownLevel& level) const {
    const std::uint64_t games = level.batch->games_ending(*level.result, leading_outcome);
    return {.label = level.title,
            .value = level.result->share_of(games),
            .interval = stats::rate_interval(games, level.result->games),
            .has_failed = level.result->failed(),
            .anchor = level.anchor};
}

Xml PageContent::table_html(Table table) const {
    for (std::vector<std::string>& row : table.rows) row[0] = without_folder(row[0]);
    return table.html();
}

std::string page(const std::vector<batch::Batch>& batches, const batch::Tuned* tuning) {
    const PageContent content(batches);
    const Xml chart = content.is_sweep() ? sweep_chart_html(content) : level_chart_html(content);
    const Xml details = content.is_sweep() ? sweep_html(content) : levels_html(content) + coverage_html(content);
    const Xml body = summary_html(content, tuning) + chart + warnings_html(content) + details +
                     draw::html_script("draw/viewer.js") + draw::html_script("draw/sorting.js");
    return draw::html_page(title_of(content, tuning != nullptr), body, "draw/report.css");
}

}  // namespace mazekit::report
