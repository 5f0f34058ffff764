#pragma once

#include <vector>

#include "mazekit/fsm/solver.hpp"

namespace mazekit::fsm {

/// Warns of each cycle of reachable states that some fixed input drives round for ever, a state a tick.
void check_flip_flops(const Machine& machine, const std::vector<bool>& reachable, Solver& solver, Findings& findings);

}  // namespace mazekit::fsm
