#pragma once

#include "mazekit/cli/program.hpp"

namespace mazekit::tools {

/// compile.
void add_compile_command(cli::Program& program);

}  // namespace mazekit::tools
