#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/cli/program.hpp"
#include "mazekit/sim/batch.hpp"
#include "mazekit/sim/game_rows.hpp"

namespace mazekit::cli {

/// Where the results of some batches go. Files are opened at once, so that a bad path fails before any game is played,
/// and none takes its name until all are written.
class BatchOutputs {
public:
    /// By batch. The first's settings choose the format, the order and the file of the result.
    BatchOutputs(std::vector<Json> settings, sim::Shard shard);

    /// Null if those settings ask for no rows.
    sim::GameRows* rows_for(const Json& settings);

    /// Judges the gates, unless this is a shard, and writes everything.
    Exit deliver(std::vector<sim::Batch>& batches);

private:
    [[nodiscard]] std::string path_of(const Json& settings, std::string_view key) const;
    [[nodiscard]] bool is_shard() const { return settings_.front().has("shard"); }

    std::vector<Json> settings_;
    sim::Shard shard_;
    std::optional<OutputFile> result_;
    std::map<std::string, sim::GameRows> rows_;
    std::map<std::string, OutputFile> reports_;
};

}  // namespace mazekit::cli
