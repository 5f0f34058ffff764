#pragma once

#include <map>
#include <string>
#include <vector>

#include "mazekit/batch/batch.hpp"
#include "mazekit/batch/game_rows.hpp"
#include "mazekit/cli/requested_reports.hpp"

namespace mazekit::cli {

/// The reports that `run` is asked for, on its command line and in its scenarios.
std::vector<ReportRequest> reports_of_run(const ReportOptions& options);

/// The same for `sweep`, which takes only the format from its scenario.
std::vector<ReportRequest> reports_of_sweep(const ReportOptions& options);

/// Where the results of some batches go. A bad path fails at once, before any game is played.
class BatchOutputs {
public:
    /// By batch. The first's settings choose the format, the order and the file of the result.
    BatchOutputs(std::vector<Json> settings, batch::Shard shard);

    /// Null if those settings ask for no rows.
    batch::GameRows* rows_for(const Json& settings);

    /// Judges the gates, unless this is a shard, and writes everything.
    Exit deliver(std::vector<batch::Batch>& batches);

private:
    [[nodiscard]] std::string path_of(const Json& settings, std::string_view key) const;
    [[nodiscard]] bool is_shard() const { return settings_.front().has("shard"); }

    std::vector<Json> settings_;
    batch::Shard shard_;
    Output result_;
    std::map<std::string, batch::GameRows> rows_;
    std::map<std::string, Output> reports_;
};

}  // namespace mazekit::cli
