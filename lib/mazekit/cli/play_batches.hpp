#pragma once

#include <functional>
#include <vector>

#include "mazekit/cli/game_options.hpp"

namespace mazekit::cli {

/// Plays a batch for each of the settings, and delivers the results. It plans everything and opens every output first,
/// so that no mistake waits until the games are played. `findings` are those so far.
Exit play_batches(const GameTool& tool, const bt::PluginPolicy& plugins, const std::vector<Json>& all_settings,
                  Findings findings = {});

/// If `play` throws because nothing could be played, a JUnit or Markdown report is still written, with the reason, so
/// that CI shows neither nothing nor an earlier run's.
Exit reporting_failure(const Json& settings, const std::function<Exit()>& play);

}  // namespace mazekit::cli
