#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/batch/runner.hpp"
#include "mazekit/core/output.hpp"

/// Files with a row for each game: JSON Lines or CSV, by the file's ending.
namespace mazekit::batch {

/// Writes one, whole or not at all. Failures are UsageError.
class GameRows {
public:
    explicit GameRows(const std::string& path);

    /// Has the run's games written here, after those of any earlier run.
    void attach(Run& run, const std::function<std::uint64_t(std::uint64_t game)>& seed_of);
    void commit();

private:
    void write(std::string_view rows);
    void write_as_csv(std::string_view json_rows);

    bool is_csv_;
    OutputFile file_;
    std::string pending_;
    std::optional<std::vector<std::string>> columns_;  ///< the metrics of a CSV's heading, once it is written
};

}  // namespace mazekit::batch
