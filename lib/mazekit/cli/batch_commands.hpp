#pragma once

#include "mazekit/cli/game_options.hpp"

namespace mazekit::cli {

/// Adds `run`, `compare`, `sweep`, `tune` and `merge`.
void add_batch_commands(Program& program, const GameTool& tool);

}  // namespace mazekit::cli
