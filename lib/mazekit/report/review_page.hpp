#pragma once

#include "mazekit/draw/legend_key.hpp"
#include "mazekit/report/level_changes.hpp"

namespace mazekit::report {

/// One offline page with each changed level before and after. It reads those levels again, with their art.
std::string review_page(const map::Comparison& comparison, const Verdict& verdict, const draw::RoleLooks& looks);

}  // namespace mazekit::report
