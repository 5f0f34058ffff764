#pragma once

#include "mazekit/core/document.hpp"
#include "mazekit/fsm/coverage.hpp"

namespace mazekit::aitest {

/// A test file's tree or machine, compiled once for all its cases.
struct Subject {
    /// If this adds errors, no case can run. A name that looks misspelt is a warning.
    Subject(const Document& file, const fsm::MachinePtr& machine, Findings& findings);

    const Document& document;
    expr::Scope scope;
    fsm::Program program;
    fsm::Coverage coverage;
};

}  // namespace mazekit::aitest
