#pragma once

#include "mazekit/map/diff/compare.hpp"
#include "mazekit/report/findings.hpp"

/// What `mazekit-map diff` says.
namespace mazekit::report {

inline constexpr std::array<std::string_view, 4> level_change_formats{"text", "json", "markdown", "github"};

/// `verdict` has the new findings. `colour` applies to text alone.
std::string render(const map::Comparison& comparison, const Verdict& verdict, std::string_view format, bool colour);

/// Such as "1 new error; 3 changes in 2 levels".
std::string headline(const map::Comparison& comparison, const Verdict& verdict);

}  // namespace mazekit::report
