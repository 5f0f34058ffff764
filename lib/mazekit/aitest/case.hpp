#pragma once

#include <string>

#include "mazekit/aitest/subject.hpp"

namespace mazekit::rules {
inline constexpr Rule test_failed{"test-failed", Severity::error, "A tree or machine did not do what a test expects."};
}

namespace mazekit::aitest {

struct CaseResult {
    std::string name;
    std::string failure;  ///< empty if it passed
};

/// Runs the case on a fresh agent until its first miss, which is also a finding. If `trace` is given, each tick is
/// added to it.
CaseResult run_case(Subject& subject, const Json& written, const std::string& name, Findings& findings,
                    std::string* trace);

}  // namespace mazekit::aitest
