#pragma once

#include "mazekit/core/document.hpp"
#include "mazekit/fsm/behaviour.hpp"
#include "mazekit/fsm/coverage.hpp"

namespace mazekit::aitest {

/// A test file's tree or machine, compiled once for all its cases.
struct Subject {
    /// Throws InputError if it cannot be compiled. A name that looks misspelt is a warning.
    Subject(const Document& file, const fsm::MachinePtr& machine, Findings& findings);

    const Document& document;
    fsm::Behaviour behaviour;
    fsm::Coverage coverage;
};

}  // namespace mazekit::aitest
