#pragma once

#include "mazekit/runtime/program.hpp"

namespace mazekit::fsm {

/// Gives a program what it needs to open saved agents of version 1. `first` is the same brain as that version compiled
/// it, with its parameters as constants. For a tree that uses nothing newer, those steps must stay the same for ever.
void add_first_version(runtime::Program first, runtime::Program& program);

}  // namespace mazekit::fsm
