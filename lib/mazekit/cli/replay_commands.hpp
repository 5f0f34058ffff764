#pragma once

#include "mazekit/cli/game_options.hpp"

namespace mazekit::cli {

/// Adds `record`, `verify`, `trace`, `why` and `diff`.
void add_replay_commands(Program& program, const GameTool& tool);

}  // namespace mazekit::cli
