#pragma once

#include <string>
#include <vector>

#include "mazekit/batch/unplayed.hpp"
#include "mazekit/report/junit.hpp"

namespace mazekit::report {

/// Plain, with the first line of the reason.
std::string unplayed_line(const batch::Unplayed& unplayed);

/// A line each, for a terminal or as a Markdown list.
std::string unplayed_text(const std::vector<batch::Unplayed>& unplayed, bool as_markdown);

void add_unplayed_tests(const std::vector<batch::Unplayed>& unplayed, std::vector<TestCase>& tests);

}  // namespace mazekit::report
