#pragma once

#include <string>
#include <vector>

#include "mazekit/batch/batch.hpp"

namespace mazekit::report {

/// One HTML page that needs no network and no script: outcomes, gates, distributions, heat maps and coverage or, for a
/// sweep, a chart of each figure. The batches must have been judged.
std::string page(const std::vector<batch::Batch>& batches);

}  // namespace mazekit::report
