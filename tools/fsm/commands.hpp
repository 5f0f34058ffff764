#pragma once

#include "mazekit/cli/program.hpp"

namespace mazekit::tools {

void add_why_command(cli::Program& program);

}  // namespace mazekit::tools
