#pragma once

#include <vector>

#include "mazekit/fsm/trace.hpp"

namespace mazekit::why {

/// Whether the item on that line went on to tick anything inside it.
bool ticked_inside(const std::vector<fsm::Trace::Line>& lines, std::size_t index);

/// Says why each item of a tick's trace ended as it did, where neither an expression nor the lines under it show that.
void add_reasons(std::vector<fsm::Trace::Line>& lines);

}  // namespace mazekit::why
