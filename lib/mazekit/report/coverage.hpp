#pragma once

#include <string>
#include <vector>

#include "mazekit/fsm/coverage.hpp"
#include "mazekit/report/table.hpp"

namespace mazekit::report {

Json coverage_json(const std::vector<fsm::Covered>& parts);

Table coverage_table(const std::vector<fsm::Covered>& parts);

/// A line for each part with a count of 0: `guard.json:12: <verb> the node "Idle"`. Past 50, one counts the rest.
std::vector<std::string> never_ran(const std::vector<fsm::Covered>& parts, std::string_view verb);

}  // namespace mazekit::report
