#include <fmt/format.h>

#include "mazekit/batch/tune/variation.hpp"
#include "mazekit/cli/batch_outputs.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/cli/game_commands.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/replay/replay_suite.hpp"

namespace mazekit::cli {
namespace {

void warn_of_shell_words(const batch::Plan& plan) {
    if (plan.levels.empty() || !plan.levels[0].rerun.external) return;
    for (const char* word : {"|", "||", "&&", ";", "<", ">", ">>", "2>&1"}) {
        if (contains(plan.levels[0].rerun.external->words, word))
            return say(
                fmt::format("warning: no shell runs the game, so {} is just an argument; use sh -c for one", word));
    }
}

/// All the batches of a run share one result.
void require_same_result(const batch::Outputs& first, const batch::Outputs& other) {
    const auto require = [](bool is_same, const char* key) {
        if (!is_same)
            throw UsageError(
                fmt::format("the scenarios differ in \"{0}\"; give --{0}, or run them one at a time", key));
    };
    require(first.shard == other.shard, "shard");
    require(first.format == other.format, "format");
    require(first.result == other.result, "output");
    require(first.sort == other.sort, "sort");
}

/// A batch whose brains have errors is left out, with findings; if that leaves nothing, this throws InputError.
std::vector<batch::Plan> plan_all(const std::vector<batch::Settings>& all_settings, const batch::Session& session,
                                  Findings& findings) {
    std::vector<batch::Plan> plans;
    for (const batch::Settings& settings : all_settings) {
        require_same_result(all_settings.front().outputs, settings.outputs);
        try {
            batch::Plan plan(settings, session, findings);
            batch::check_names(plan);
            plans.push_back(std::move(plan));
        } catch (const InputError& error) {
            findings.merge(error.findings());
        } catch (const UsageError& error) {
            if (settings.scenario.empty()) throw;
            throw UsageError(settings.scenario + ": " + error.what());
        }
    }
    if (plans.empty()) throw InputError(findings);
    warn_of_shell_words(plans.front());
    return plans;
}

}  // namespace

Exit play_batches(const GameTool& tool, const std::vector<batch::Settings>& all_settings, Findings findings) {
    if (all_settings.empty()) throw InputError(findings);
    OpenSession open(tool, all_settings.front());
    const std::vector<batch::Plan> plans = plan_all(all_settings, open.session, findings);
    BatchOutputs outputs(collect(plans, [](const batch::Plan& plan) { return plan.settings.outputs; }),
                         plans.front().games.shard);
    plans.front().build(open.session.control);  // Kept games are checked against the levels, which it may write.
    outputs.open_rows(plans);
    const std::vector<batch::Unplayed> unplanned = batch::files_with_errors(findings);
    std::vector<batch::Batch> batches = collect(plans, [&](const batch::Plan& plan) {
        try {
            batch::Batch batch = batch::run_batch(plan, open.session.control, outputs.rows_for(plan), findings);
            open.bar.clear();
            return batch;
        } catch (const batch::GameFailure& failure) {
            if (plan.settings.scenario.empty()) throw;
            throw batch::GameFailure(printable(plan.settings.scenario) + ": " + failure.what());
        }
    });
    open.session.workers->finish();
    batch::note_unread_values(batches);
    batches.back().unplayed.insert(batches.back().unplayed.end(), unplanned.begin(), unplanned.end());
    print_findings(findings);
    const Exit exit = outputs.deliver(batches);
    if (!unplanned.empty()) fail_undelivered_reports(report::errors_text(findings));
    for (std::size_t i = 0; i < plans.size(); ++i) {
        const batch::Outputs& wanted = plans[i].settings.outputs;
        if (wanted.replays.empty()) continue;
        for (const replay::SavedReplay& saved :
             replay::save_replays(plans[i], batches[i], wanted.replays, wanted.force, open.session.control)) {
            say(fmt::format("saved {}; to play it again: {}", saved.path, saved.rerun));
        }
    }
    return exit;
}

}  // namespace mazekit::cli
