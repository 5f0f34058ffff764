#include "mazekit/cli/play_batches.hpp"

#include <fmt/format.h>

#include "mazekit/cli/batch_outputs.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/replay/replay_suite.hpp"

namespace mazekit::cli {
namespace {

void warn_of_shell_words(const batch::Plan& plan) {
    for (const char* word : {"|", "||", "&&", ";", "<", ">", ">>", "2>&1"}) {
        if (plan.rerun.exec && contains(plan.rerun.exec->words, word))
            return say(
                fmt::format("warning: no shell runs --exec, so {} is just an argument; use sh -c for one", word));
    }
}

/// A batch whose brains have errors is left out, with findings; if that leaves nothing, this throws InputError.
std::vector<batch::Plan> plan_all(const std::vector<Json>& all_settings, const batch::Session& session,
                                  Findings& findings) {
    std::vector<batch::Plan> plans;
    for (const Json& settings : all_settings) {
        for (const std::string_view key : {"shard", "format", "output", "sort"}) {
            if (settings[key] != all_settings.front()[key])
                throw UsageError(
                    fmt::format("the scenarios differ in \"{0}\"; give --{0}, or run them one at a time", key));
        }
        try {
            batch::Plan plan(settings, session, findings);
            batch::check_names(plan, settings["sort"].text());
            plans.push_back(std::move(plan));
        } catch (const InputError& error) {
            findings.merge(error.findings());
        } catch (const UsageError& error) {
            throw settings.has("scenario") ? UsageError(settings["scenario"].text() + ": " + error.what()) : error;
        }
    }
    if (plans.empty()) throw InputError(findings);
    warn_of_shell_words(plans.front());
    return plans;
}

}  // namespace

Exit play_batches(const GameTool& tool, const bt::PluginPolicy& plugins, const std::vector<Json>& all_settings,
                  Findings findings) {
    if (all_settings.empty()) throw InputError(findings);
    OpenSession open(tool, plugins, all_settings.front());
    const std::vector<batch::Plan> plans = plan_all(all_settings, open.session, findings);
    BatchOutputs outputs(collect(plans, &batch::Plan::settings), plans.front().games.shard);
    const std::vector<batch::Unplayed> unplanned = batch::files_with_errors(findings);
    std::vector<batch::Batch> batches = collect(plans, [&](const batch::Plan& plan) {
        try {
            batch::Batch batch =
                batch::run_batch(plan, open.session.control, outputs.rows_for(plan.settings), findings);
            open.bar.clear();
            return batch;
        } catch (const batch::GameFailure& failure) {
            if (!plan.settings.has("scenario")) throw;
            throw batch::GameFailure(printable(plan.settings["scenario"].text()) + ": " + failure.what());
        }
    });
    batches.back().unplayed.insert(batches.back().unplayed.end(), unplanned.begin(), unplanned.end());
    print_findings(findings);
    const Exit exit = outputs.deliver(batches);
    if (!unplanned.empty()) fail_undelivered_reports(report::errors_text(findings));
    for (std::size_t i = 0; i < plans.size(); ++i) {
        if (!plans[i].settings.has("save-replays")) continue;
        for (const replay::SavedReplay& saved :
             replay::save_replays(plans[i], batches[i], plans[i].settings["save-replays"].text(),
                                  plans[i].settings["force"].boolean(), open.session.control)) {
            say(fmt::format("saved {}; to play it again: {}", saved.path, saved.rerun));
        }
    }
    return exit;
}

}  // namespace mazekit::cli
