#pragma once

#include <string>

#include "mazekit/aitest/subject.hpp"

namespace mazekit::rules {
inline constexpr Rule test_failed{"test-failed", Severity::error, "A tree or machine did not do what a test expects."};
}

namespace mazekit::aitest {

struct CaseResult {
    /// Of a case that explored and found nothing.
    struct Effort {
        std::uint64_t ticks = 0;
        std::uint64_t runs = 0;
        std::vector<fsm::Covered> unreached;
    };

    std::string name;
    std::string failure;  ///< empty if it passed
    Json counterexample;  ///< of a case that explored and failed: its "steps", and a "seed" if they need another
    std::optional<Effort> effort;
};

/// Runs the case until its first miss, which is also a finding. If `trace` is given, each tick is added to it; of a
/// case that explores, only those of its counterexample.
CaseResult run_case(Subject& subject, const Case& test, Findings& findings, std::string* trace);

}  // namespace mazekit::aitest
