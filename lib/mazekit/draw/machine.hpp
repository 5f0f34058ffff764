#pragma once

#include <string>

#include "mazekit/fsm/machine.hpp"

namespace mazekit::draw {

/// A Mermaid state diagram. Where a state has several transitions, they are numbered in the order tried.
std::string machine_mermaid(const fsm::Machine& machine);

}  // namespace mazekit::draw
