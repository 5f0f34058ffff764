#pragma once

#include "mazekit/owl/values.hpp"

namespace mazekit::owl {

/// The rules on a project that flattens. A mistake that many types inherit is reported once, where it was written.
void check_project(const Project& project, const ValueRules& values, Findings& findings);

}  // namespace mazekit::owl
