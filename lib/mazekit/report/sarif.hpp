#pragma once

#include <string>
#include <vector>

#include "mazekit/core/findings.hpp"

namespace mazekit::report {

/// SARIF 2.1.0 as GitHub's code scanning takes it. URIs are relative to the working folder. Past GitHub's limit of
/// 25,000 results, errors come first and the last result counts the rest.
std::string sarif(const std::string& tool, std::vector<Diagnostic> diagnostics, bool has_finished = true);

}  // namespace mazekit::report
