#include "mazekit/batch/journal.hpp"

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "mazekit/core/error.hpp"
#include "mazekit/core/hash.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/process/path.hpp"

namespace mazekit::batch {
namespace {

constexpr std::string_view heading_start = "# Unfinished: some games of a mazekit batch, for --resume. Settings: ";

std::string hash_of_file(const std::string& path) {
    std::error_code error;
    std::ostringstream bytes;
    if (std::filesystem::is_regular_file(process::as_path(path), error))
        bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return hex(hash(bytes.str()));
}

/// A program's own code is left out, since a crash is resumed by mending it.
std::string heading_of(const Plan& plan) {
    const Settings& settings = plan.settings;
    const Games& games = plan.games;
    Json all = Json::array({plan.fingerprint(), settings.exec, settings.worker, settings.legend, games.seed,
                            games.first, games.count, games.shard.index, games.shard.count});
    for (const PlannedLevel& level : plan.levels) all.push(level.name).push(hash_of_file(level.source.name));
    return std::string(heading_start) + hex(hash(to_text(all)));
}

}  // namespace

Journal::Journal(const std::string& rows_path, const std::vector<const Plan*>& plans) {
    if (is_stream(rows_path)) return;
    path_ = rows_path + ".partial";
    for (const Plan* plan : plans) earlier_[headings_[plan] = heading_of(*plan)];
    std::string first_line;
    if (std::getline(std::ifstream(path_), first_line) && !first_line.starts_with(heading_start))
        throw UsageError(path_ + " is where finished games are kept, but another kind of file is there");
    if (std::ranges::any_of(plans, [](const Plan* plan) { return plan->settings.outputs.resume; })) read();
}

void Journal::read() {
    std::ifstream file(path_, std::ios::binary);
    std::map<std::string, Games>* levels = nullptr;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(heading_start)) {
            if (!earlier_.contains(line))
                throw UsageError(
                    path_ +
                    " holds games of other settings or levels; use those, or leave out --resume to start again");
            levels = &earlier_[line];
        } else if (const std::optional<Json> row = parse_json(line); row && levels != nullptr) {
            // A line that is not JSON was cut off as it was written.
            const std::optional<std::uint64_t> game = read_seed((*row)["game"]);
            if (game && (*levels)[(*row)["level"].text()].emplace(*game, line).second) ++resumed_games_;
        }
    }
    games_ = resumed_games_;
}

std::vector<const Journal::Games*> Journal::begin(const Plan& plan) {
    if (path_.empty()) return {};
    unwritten_heading_ = headings_.at(&plan) + '\n';
    // Rows hold no coverage or heat map, so games that must give those are played again.
    if (resumed_games_ == 0 || plan.is_observed) return {};
    const std::map<std::string, Games>& levels = earlier_.at(headings_.at(&plan));
    return collect(plan.levels, [&](const PlannedLevel& level) {
        return levels.contains(level.name) ? &levels.at(level.name) : nullptr;
    });
}

void Journal::add(std::string_view rows) {
    if (path_.empty() || rows.empty()) return;
    const std::scoped_lock lock(mutex_);
    if (!file_.is_open()) {
        file_.open(path_, std::ios::binary | (resumed_games_ > 0 ? std::ios::app : std::ios::trunc));
        if (resumed_games_ > 0) file_ << '\n';
    }
    file_ << unwritten_heading_ << rows << std::flush;
    unwritten_heading_.clear();
    if (file_) games_ += std::ranges::count(rows, '\n');
}

void Journal::remove() {
    file_.close();
    games_ = 0;
    std::error_code ignored;
    std::filesystem::remove(process::as_path(path_), ignored);
}

}  // namespace mazekit::batch
