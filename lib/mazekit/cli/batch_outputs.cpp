#include "mazekit/cli/batch_outputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/batch/play/shards.hpp"
#include "mazekit/batch/settings.hpp"
#include "mazekit/batch/shard_choice.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/cli/shared_options.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/report/batch.hpp"

namespace mazekit::cli {
namespace {

/// A scenario's keys. If it is not JSON, those that are still plain to see: `"key": "text"`.
Json keys_of_scenario(const std::string& path) {
    const SourcePtr source = peek_source(path);
    if (!source) return {};
    if (const std::optional<Json> whole = parse_json(source->text)) return *whole;
    const std::vector<std::string> pieces = split(source->text, '"');
    ObjectBuilder keys;
    for (std::size_t i = 0; i + 2 < pieces.size(); ++i) {
        if (trim(pieces[i + 1]) == ":") keys[pieces[i]] = pieces[i + 2];
    }
    return keys.take();
}

/// The command line's options, and the scenario's where it has none.
ReportOptions with_scenario(ReportOptions options, const std::string& path) {
    const Json keys = keys_of_scenario(path);
    const auto file = [&](std::string_view key) {
        return keys[key].is_string() ? path_in(folder_of(path), keys[key].text()) : "";
    };
    if (options.output.empty()) options.output = file("output");
    if (options.page.empty()) options.page = file("report");
    if (options.format.empty()) options.format = keys["format"].text();
    if (options.shard.empty()) options.shard = keys["shard"].text();
    options.force |= keys["force"].boolean();
    return options;
}

std::vector<ReportRequest> reports_of_batch(ReportOptions options) try {
    const batch::Shard shard =
        options.shard.empty() ? batch::Shard{} : batch::choose_shard(options.shard, options.output);
    options.output = batch::path_for_shard(options.output, shard.index);
    options.page = batch::path_for_shard(options.page, shard.index);
    if (options.shard.empty()) return plain_reports(options);
    return {{{options.output, options.force}, "shard"}};
} catch (const UsageError&) {
    return {};  // With no shard's number, its file has no name.
}

}  // namespace

std::vector<ReportRequest> reports_of_run(const ReportOptions& options) {
    std::vector<ReportRequest> requests;
    for (const std::string& path : options.others) {
        if (!batch::is_scenario(path)) continue;
        for (ReportRequest& request : reports_of_batch(with_scenario(options, path))) {
            const auto path_of = [](const ReportRequest& each) { return each.output.path; };
            if (!contains(requests, request.output.path, path_of)) requests.push_back(std::move(request));
        }
    }
    return requests.empty() ? reports_of_batch(options) : requests;
}

std::vector<ReportRequest> reports_of_sweep(const ReportOptions& options) {
    ReportOptions own = options;
    for (const std::string& path : options.others) {
        if (batch::is_scenario(path)) own.format = with_scenario(options, path).format;
    }
    return plain_reports(own);
}

BatchOutputs::BatchOutputs(std::vector<batch::Outputs> wanted, batch::Shard shard)
    : wanted_(std::move(wanted)), shard_(shard) {
    std::map<std::string, std::string> uses;
    const auto claim = [&](const std::string& flag, const std::string& path, bool force) {
        Output output{own(path), force};
        const std::string& use = uses.emplace(real_path(output.path), flag).first->second;
        if (use != flag && !is_stream(output.path))
            throw UsageError(fmt::format("{} and {} are both {}", use, flag, output.path));
        return output;
    };
    const auto try_writing = [](const Output& output) { const OutputFile abandoned(output.path, Replace::anything); };
    const batch::Outputs& first = wanted_.front();
    if (!first.result.empty()) try_writing(result_ = claim("--output", first.result, first.force));
    for (const batch::Outputs& each : wanted_) {
        if (!each.rows.empty()) static_cast<void>(claim("--games-out", each.rows, each.force).claim(kinds::game_rows));
        if (!each.page.empty() && !is_shard())
            try_writing(pages_[own(each.page)] = claim("--report", each.page, each.force));
    }
}

BatchOutputs::~BatchOutputs() {
    for (auto& [path, rows] : rows_) {
        const batch::Journal& journal = rows.journal();
        if (journal.games() > 0)
            say(fmt::format("{} keeps {}; add --resume to play only the rest", journal.path(),
                            counted(journal.games(), "finished game")));
    }
}

std::string BatchOutputs::own(const std::string& path) const { return batch::path_for_shard(path, shard_.index); }

void BatchOutputs::open_rows(const std::vector<batch::Plan>& plans) {
    std::map<std::string, std::vector<const batch::Plan*>> by_file;
    for (const batch::Plan& plan : plans) {
        if (!plan.settings.outputs.rows.empty()) by_file[own(plan.settings.outputs.rows)].push_back(&plan);
    }
    for (const auto& [path, its_plans] : by_file) {
        const batch::Journal& journal = rows_.try_emplace(path, path, its_plans).first->second.journal();
        if (!its_plans[0]->settings.outputs.resume) continue;
        if (journal.games() == 0) {
            say("no games of " + path + " were kept, so all are played");
        } else if (its_plans[0]->is_observed) {
            say("kept games have no coverage or heat maps, so all are played again");
        } else {
            say("resuming after " + counted(journal.games(), "finished game"));
        }
    }
}

batch::RowWriter* BatchOutputs::rows_for(const batch::Plan& plan) {
    const std::string& path = plan.settings.outputs.rows;
    return path.empty() ? nullptr : &rows_.at(own(path));
}

Exit BatchOutputs::deliver(std::vector<batch::Batch>& batches, const batch::Tuned* tuning) {
    const std::string &format = wanted_.front().format, &sort = wanted_.front().sort;
    for (batch::Batch& batch : batches) {
        if (!is_shard()) {
            batch.judge();
            batch.sort(sort);
        }
        for (const std::string& warning : is_shard() ? batch.notes : report::warnings_of(batch))
            say("warning: " + warning);
    }
    const std::string result = [&] {
        if (is_shard()) return to_text(batch::save_shard(batches, sort)) + '\n';
        if (tuning != nullptr) return report::render_tuned(*tuning, batches, format, result_.wants_colour());
        return report::render(batches, format, result_.wants_colour());
    }();
    for (auto& [path, rows] : rows_) rows.commit();
    for (const auto& [path, file] : pages_) {
        std::vector<batch::Batch> shown;
        for (std::size_t i = 0; i < batches.size(); ++i) {
            if (own(wanted_[std::min(i, wanted_.size() - 1)].page) == path) shown.push_back(batches[i]);
        }
        file.deliver_report("html", report::page(shown, tuning));
    }
    result_.deliver_report(is_shard() ? "shard" : format, result);
    if (is_shard() && !format.empty() && format != "json") say("a shard is always JSON; give --format to `merge`");
    if (!is_shard() && (!result_.path.empty() || (!format.empty() && format != "text"))) {
        const std::vector<report::LevelGates> gates = report::gates_of(batches);
        const auto fails = [](const report::LevelGates& level) {
            return std::ranges::any_of(level.results, &batch::GateResult::failed);
        };
        if (std::ranges::any_of(gates, fails)) print_aside(report::gates_text(gates));
    }
    for (const auto& [path, file] : pages_) say("the report is in " + path);
    return exit_for(std::ranges::any_of(batches, &batch::Batch::failed));
}

}  // namespace mazekit::cli
