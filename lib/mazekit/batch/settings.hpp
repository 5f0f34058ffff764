#pragma once

#include <string>
#include <vector>

#include "mazekit/sim/game.hpp"

/// The settings of a batch are a JSON object with the keys of a scenario, whether they came from one or from flags.
/// Paths in it are from the working folder, lists are lists, and `set` maps names to texts.
namespace mazekit::batch {

inline bool is_scenario(std::string_view path) { return path.ends_with(".sim.json"); }

/// Throws InputError if the scenario has mistakes.
Json read_scenario(const std::string& path, const sim::GameInfo& info);

/// Adds NAME=VALUE to the settings' `set`. Throws UsageError if it is not of that form.
void add_assignment(Json& settings, const std::string& assignment);

/// Flags win, except that `set` merges by name, and that gates add up so that none is dropped in silence.
Json with_flags(Json settings, const Json& flags);

/// The settings of each batch that the paths ask for: one for each scenario, and one for all the other paths. A
/// scenario with mistakes is left out, with findings.
std::vector<Json> batches_of(const std::vector<std::string>& paths, const Json& flags, const sim::GameInfo& info,
                             Findings& findings);

/// For a command that takes one batch. Throws UsageError if the paths ask for more.
Json only_batch_of(const std::vector<std::string>& paths, const Json& flags, const sim::GameInfo& info);

/// "DetectionRange=2..12", "Speed=0..1:0.25" or "lives=1,3,5": the name and its values. Throws UsageError.
std::pair<std::string, std::vector<std::string>> parse_variation(const std::string& text);

}  // namespace mazekit::batch
