#pragma once

#include <string>

#include "mazekit/report/figures.hpp"
#include "mazekit/report/table.hpp"
#include "mazekit/sim/compare.hpp"

namespace mazekit::report {

/// `format` is one of batch_formats.
std::string render(const sim::Comparison& comparison, std::string_view format, bool colour = false);

}  // namespace mazekit::report
