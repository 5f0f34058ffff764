#include "mazekit/cli/batch_outputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/cli/console.hpp"
#include "mazekit/cli/shared_options.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/report/batch.hpp"
#include "mazekit/report/page.hpp"
#include "mazekit/sim/shards.hpp"

namespace mazekit::cli {

BatchOutputs::BatchOutputs(std::vector<Json> settings, sim::Shard shard)
    : settings_(std::move(settings)), shard_(shard) {
    std::map<std::string, std::string> uses;
    const auto claim = [&](const Json& own, const std::string& key) {
        std::string path = path_of(own, key);
        const std::string& use = uses.emplace(real_path(path), key).first->second;
        if (use != key && !path.starts_with("/dev/"))
            throw UsageError(fmt::format("--{} and --{} are both {}", use, key, path));
        return path;
    };
    if (settings_.front().has("output")) result_.emplace(claim(settings_.front(), "output"));
    for (const Json& own : settings_) {
        if (own.has("games-out")) rows_.try_emplace(claim(own, "games-out"), path_of(own, "games-out"));
        if (own.has("report") && !is_shard()) reports_.try_emplace(claim(own, "report"), path_of(own, "report"));
    }
}

std::string BatchOutputs::path_of(const Json& settings, std::string_view key) const {
    constexpr std::string_view placeholder = "{shard}";
    std::string path = settings[key].text();
    if (const std::size_t at = path.find(placeholder); at != std::string::npos)
        path.replace(at, placeholder.size(), std::to_string(shard_.index));
    return path;
}

sim::GameRows* BatchOutputs::rows_for(const Json& settings) {
    return settings.has("games-out") ? &rows_.at(path_of(settings, "games-out")) : nullptr;
}

Exit BatchOutputs::deliver(std::vector<sim::Batch>& batches) {
    const Json& first = settings_.front();
    for (sim::Batch& batch : batches) {
        if (is_shard()) break;
        batch.judge();
        batch.sort(first["sort"].text());
        for (const std::string& warning : batch.warnings()) say("warning: " + warning);
    }
    const std::string result =
        is_shard() ? to_text(sim::save_shard(batches, first["sort"].text())) + '\n'
                   : report::render(batches, first["format"].text(), wants_colour(first["output"].text()));
    for (auto& [path, file] : reports_) {
        std::vector<sim::Batch> own;
        for (std::size_t i = 0; i < batches.size(); ++i) {
            if (path_of(settings_[std::min(i, settings_.size() - 1)], "report") == path) own.push_back(batches[i]);
        }
        file.write(report::page(own));
    }
    if (result_) result_->write(result);

    for (auto& [path, rows] : rows_) rows.commit();
    for (auto& [path, file] : reports_) file.commit();
    result_ ? result_->commit() : print(result);
    const std::string& format = first["format"].text();
    if (is_shard() && !format.empty() && format != "json") say("a shard is always JSON; give --format to `merge`");
    if (!is_shard() && (result_ || (!format.empty() && format != "text"))) {
        const std::vector<report::LevelGates> gates = report::gates_of(batches);
        const auto fails = [](const report::LevelGates& level) {
            return !std::ranges::all_of(level.results, &sim::GateResult::passed);
        };
        if (std::ranges::any_of(gates, fails)) print_aside(report::gates_text(gates, false));
    }
    for (const auto& [path, file] : reports_) say("the report is in " + path);
    return exit_for(std::ranges::any_of(batches, &sim::Batch::failed));
}

}  // namespace mazekit::cli
