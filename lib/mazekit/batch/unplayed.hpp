#pragma once

#include <string>
#include <vector>

#include "mazekit/core/findings.hpp"

namespace mazekit::batch {

/// A level, scenario, brain or game that could not be played. Results carry these, so that no report looks green.
struct Unplayed {
    std::string name;
    std::string reason;  ///< its first line can stand alone
};

/// Each file that has errors, with the first of them.
std::vector<Unplayed> files_with_errors(const Findings& findings);

}  // namespace mazekit::batch
