#pragma once

#include "mazekit/runtime/api.hpp"

/// Each tool's `main`. They are exported for our own programs, and are no part of the public API.
namespace mazekit::tools {

MAZEKIT_API int fsm_main(int argc, char** argv);
MAZEKIT_API int map_main(int argc, char** argv);
MAZEKIT_API int replay_main(int argc, char** argv);
MAZEKIT_API int sim_main(int argc, char** argv);
MAZEKIT_API int tree_main(int argc, char** argv);

}  // namespace mazekit::tools
