#pragma once

#include <vector>

#include "mazekit/cli/game_options.hpp"

namespace mazekit::cli {

/// Plays a batch for each of the settings, and delivers the results. It plans everything and opens every output first,
/// so that no mistake waits until the games are played. `findings` are those so far.
Exit play_batches(const GameTool& tool, const std::vector<batch::Settings>& all_settings, Findings findings = {});

}  // namespace mazekit::cli
