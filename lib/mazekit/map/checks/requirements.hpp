#pragma once

#include "mazekit/map/checks/reporter.hpp"

namespace mazekit::map {

/// Holds each thing to its symbol's `require`, and each level to the legend's. False if a level fails one of the
/// legend's, and that is an error.
bool check_requirements(const Reporter& reporter);

}  // namespace mazekit::map
