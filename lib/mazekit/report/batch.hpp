#pragma once

#include <array>
#include <string>
#include <vector>

#include "mazekit/batch/tune/tune.hpp"
#include "mazekit/report/figures.hpp"
#include "mazekit/report/table.hpp"

namespace mazekit::report {

inline constexpr std::array<std::string_view, 5> batch_formats{"text", "json", "csv", "junit", "markdown"};

/// `format` is one of batch_formats. The batches must have been judged.
std::string render(const std::vector<batch::Batch>& batches, std::string_view format, bool colour = false);

/// The same, for the one batch that played those values.
std::string render_tuned(const batch::Tuned& tuning, const std::vector<batch::Batch>& batches, std::string_view format,
                         bool colour);

/// One HTML page that needs no network, and scripts only to zoom and sort. It leads with the verdict, the failures and
/// what was played. The batches must have been judged.
std::string page(const std::vector<batch::Batch>& batches, const batch::Tuned* tuning = nullptr);

/// "guards=7, sight=0.35".
std::string values_text(const Json& values);

/// A row a level, for people: each outcome's rate and each metric's mean.
Table overview_table(const std::vector<batch::Batch>& batches);

/// A row a metric, for one level.
Table metrics_table(const batch::LevelResult& level);

/// A row for each of the commonest values of each tag, on each level.
Table tags_table(const std::vector<batch::Batch>& batches);

/// The level's name, with whatever else tells it from the other batches' levels.
std::string level_title(const std::vector<batch::Batch>& batches, const batch::Batch& batch, const std::string& level);

/// In a sweep, each names the batch's values.
std::vector<std::string> warnings_of(const batch::Batch& batch);

std::vector<LevelGates> gates_of(const std::vector<batch::Batch>& batches);

}  // namespace mazekit::report
