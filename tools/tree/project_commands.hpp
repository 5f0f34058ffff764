#pragma once

#include "mazekit/cli/program.hpp"

namespace mazekit::tools {

/// `flatten`, `explain`, `diff` and `init`.
void add_project_commands(cli::Program& program);

}  // namespace mazekit::tools
