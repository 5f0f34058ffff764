#include "mazekit/cli/batch_outputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/batch/settings.hpp"
#include "mazekit/batch/shard_choice.hpp"
#include "mazekit/batch/shards.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/cli/shared_options.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/report/batch.hpp"
#include "mazekit/report/page.hpp"

namespace mazekit::cli {
namespace {

/// A scenario's keys. If it is not JSON, those that are still plain to see: `"key": "text"`.
Json keys_of_scenario(const std::string& path) {
    Findings ignored;
    const SourcePtr source = file_identity(path).empty() ? nullptr : read_source(path, ignored);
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

BatchOutputs::BatchOutputs(std::vector<Json> settings, batch::Shard shard)
    : settings_(std::move(settings)), shard_(shard) {
    std::map<std::string, std::string> uses;
    const auto claim = [&](const Json& own, const std::string& key) {
        std::string path = path_of(own, key);
        const std::string& use = uses.emplace(real_path(path), key).first->second;
        if (use != key && !is_stream(path)) throw UsageError(fmt::format("--{} and --{} are both {}", use, key, path));
        return Output{path, own["force"].boolean()};
    };
    const auto try_writing = [](const Output& output) { const OutputFile abandoned(output.path, Replace::anything); };
    if (settings_.front().has("output")) try_writing(result_ = claim(settings_.front(), "output"));
    for (const Json& own : settings_) {
        if (own.has("games-out")) {
            const Output rows = claim(own, "games-out");
            static_cast<void>(rows.claim(kinds::game_rows));
            rows_.try_emplace(rows.path, rows.path);
        }
        if (own.has("report") && !is_shard()) try_writing(reports_[path_of(own, "report")] = claim(own, "report"));
    }
}

std::string BatchOutputs::path_of(const Json& settings, std::string_view key) const {
    return batch::path_for_shard(settings[key].text(), shard_.index);
}

batch::GameRows* BatchOutputs::rows_for(const Json& settings) {
    return settings.has("games-out") ? &rows_.at(path_of(settings, "games-out")) : nullptr;
}

Exit BatchOutputs::deliver(std::vector<batch::Batch>& batches) {
    const Json& first = settings_.front();
    for (batch::Batch& batch : batches) {
        if (is_shard()) break;
        batch.judge();
        batch.sort(first["sort"].text());
        for (const std::string& warning : batch.warnings()) say("warning: " + warning);
    }
    const std::string result = is_shard() ? to_text(batch::save_shard(batches, first["sort"].text())) + '\n'
                                          : report::render(batches, first["format"].text(), result_.wants_colour());
    for (auto& [path, rows] : rows_) rows.commit();
    for (const auto& [path, file] : reports_) {
        std::vector<batch::Batch> own;
        for (std::size_t i = 0; i < batches.size(); ++i) {
            if (path_of(settings_[std::min(i, settings_.size() - 1)], "report") == path) own.push_back(batches[i]);
        }
        file.deliver_report("html", report::page(own));
    }
    const std::string& format = first["format"].text();
    result_.deliver_report(is_shard() ? "shard" : format, result);
    if (is_shard() && !format.empty() && format != "json") say("a shard is always JSON; give --format to `merge`");
    if (!is_shard() && (!result_.path.empty() || (!format.empty() && format != "text"))) {
        const std::vector<report::LevelGates> gates = report::gates_of(batches);
        const auto fails = [](const report::LevelGates& level) {
            return !std::ranges::all_of(level.results, &batch::GateResult::passed);
        };
        if (std::ranges::any_of(gates, fails)) print_aside(report::gates_text(gates, false));
    }
    for (const auto& [path, file] : reports_) say("the report is in " + path);
    return exit_for(std::ranges::any_of(batches, &batch::Batch::failed));
}

}  // namespace mazekit::cli
