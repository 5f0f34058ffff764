#pragma once

#include <string>

#include "mazekit/batch/compare/compare.hpp"
#include "mazekit/report/figures.hpp"

namespace mazekit::report {

/// `format` is one of batch_formats.
std::string render(const batch::Comparison& comparison, std::string_view format, bool colour = false);

/// One HTML page that needs no network or script. The comparison must have been judged.
std::string page(const batch::Comparison& comparison);

}  // namespace mazekit::report
