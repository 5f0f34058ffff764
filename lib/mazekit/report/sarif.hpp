#pragma once

#include <string>
#include <vector>

#include "mazekit/core/findings.hpp"

namespace mazekit::report {

/// SARIF 2.1.0 as GitHub's code scanning takes it. URIs are relative to the working folder.
std::string sarif(const std::string& tool, const std::vector<Diagnostic>& diagnostics);

}  // namespace mazekit::report
