#pragma once

#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/batch/journal.hpp"
#include "mazekit/batch/plan.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/temporary_folder.hpp"

namespace mazekit::batch {

/// Writes a file with a row for each game, whole or not at all: JSON Lines or CSV, by its ending. Until then, a Journal
/// keeps the games that have finished. Failures are UsageError.
class RowWriter {
public:
    /// For the games of those plans. If they resume, their journal must be of the same settings.
    RowWriter(const std::string& path, const std::vector<const Plan*>& plans);

    /// The games that follow are that plan's.
    void begin(const Plan& plan);

    /// Whether an earlier run finished that game, and if so its result. Any thread may ask.
    [[nodiscard]] bool has_kept(std::size_t level, std::uint64_t game) const {
        return !kept_.empty() && kept_[level] != nullptr && kept_[level]->contains(game);
    }
    [[nodiscard]] sim::Result kept(std::size_t level, std::uint64_t game) const;

    /// What Rows::take() gave, in order.
    void write(std::string_view rows);
    void commit();

    [[nodiscard]] const Journal& journal() const { return journal_; }

private:
    friend class Rows;

    void append_json(std::string& out, std::size_t level, std::uint64_t game, const sim::Result& result) const;
    void append_csv(std::string& out, std::size_t level, std::uint64_t game, const sim::Result& result) const;
    void add_column(const std::string& column);
    void write_heading();
    /// From the two parts that append_csv() made.
    void write_csv_row(std::string_view first_cells, std::string_view others);
    void write_out(std::string_view bytes);

    bool is_csv_;
    OutputFile file_;
    std::string pending_;
    Journal journal_;

    // The plan in play. The parts of its rows that repeat are spelled once.
    const Plan* plan_ = nullptr;
    std::vector<const Journal::Games*> kept_;  ///< by level
    std::vector<std::string> json_levels_, json_outcomes_, json_keys_, csv_levels_, csv_outcomes_;
    bool fills_first_columns_ = false;  ///< whether its declared metrics are the first columns

    // Any game of a program may bring a new column, so its CSV waits in a spool until they are all known.
    std::optional<TemporaryFolder> spool_folder_;
    std::fstream spool_;
    std::vector<std::string> columns_;
    std::size_t first_columns_ = 0;
};

/// The rows of one chunk, on one thread. Its new games go to the journal however the chunk ends.
class Rows {
public:
    /// With no writer, it does nothing.
    explicit Rows(RowWriter* writer) : writer_(writer) {}
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows();

    void add(std::size_t level, std::uint64_t game, const sim::Result& result, bool is_new);
    std::string take() { return std::move(all_); }

private:
    RowWriter* writer_;
    std::string all_;
    std::string new_;  ///< always as JSON
};

}  // namespace mazekit::batch
