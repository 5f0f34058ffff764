#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/core/lines.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/sim/runner.hpp"

/// Files with a row for each game: JSON Lines or CSV, by the file's ending.
namespace mazekit::sim {

/// Writes one, whole or not at all. Failures are UsageError.
class GameRows {
public:
    explicit GameRows(const std::string& path);

    /// Has the run's games written here, after those of any earlier run.
    void attach(Run& run);
    void commit();

private:
    void write(std::string_view rows);
    void write_as_csv(std::string_view json_rows);

    bool is_csv_;
    OutputFile file_;
    std::string pending_;
    std::optional<std::vector<std::string>> columns_;  ///< the metrics of a CSV's heading, once it is written
};

struct GameRow {
    std::string level;
    std::uint64_t game = 0;
    std::string outcome;
    std::vector<Metric> metrics;
};

/// Reads one as a stream. A bad row is an InputError.
class GameRowReader {
public:
    explicit GameRowReader(const std::string& path);

    std::optional<GameRow> next();

    [[noreturn]] void fail(const std::string& message) const { lines_.fail(rules::bad_shape, message); }

private:
    [[nodiscard]] Json csv_row(std::string_view line) const;

    LineReader lines_;
    char separator_ = 0;  ///< 0 for JSON Lines
    std::vector<std::string> columns_;
};

}  // namespace mazekit::sim
