#pragma once

#include <fstream>
#include <map>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "mazekit/batch/plan.hpp"

namespace mazekit::batch {

/// The finished games of batches that have not ended, for --resume. They are kept beside the file of rows, as
/// NAME.partial: for each batch a line that is not JSON and names its settings, and then its rows as they came.
class Journal {
public:
    using Games = std::unordered_map<std::uint64_t, std::string>;  ///< rows, by their game's number

    /// If the plans resume, this reads what is there, and throws UsageError unless it is of their settings.
    Journal(const std::string& rows_path, const std::vector<const Plan*>& plans);

    /// The rows that follow are that plan's. Gives those that an earlier run left for each of its levels, or null.
    std::vector<const Games*> begin(const Plan& plan);

    /// Whole lines, from any thread. An older journal is replaced only now, and only if it is not being resumed.
    void add(std::string_view rows);
    void remove();

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::uint64_t games() const { return games_; }

private:
    void read();

    std::string path_;  ///< empty if the rows go to a device or pipe
    std::map<const Plan*, std::string> headings_;
    std::map<std::string, std::map<std::string, Games>> earlier_;  ///< by heading and level
    std::uint64_t resumed_games_ = 0;

    std::mutex mutex_;
    std::ofstream file_;
    std::string unwritten_heading_;
    std::uint64_t games_ = 0;
};

}  // namespace mazekit::batch
