#pragma once

#include <string>

#include "mazekit/fsm/coverage.hpp"

namespace mazekit::rules {
inline constexpr Rule test_failed{"test-failed", Severity::error, "A tree or machine did not do what a test expects."};
}

namespace mazekit::aitest {

/// One case of a test file.
struct Case {
    const Document& document;
    const Json& written;
    std::string name;
};

/// Runs the case on a fresh agent until its first miss, which is a finding. If `trace` is given, each tick is added
/// to it.
void run_case(const Case& test, const fsm::MachinePtr& machine, fsm::Coverage& coverage, Findings& findings,
              std::string* trace);

}  // namespace mazekit::aitest
