#pragma once

#include <map>
#include <string>
#include <vector>

#include "mazekit/fsm/trace.hpp"

namespace mazekit::why {

/// Whether the item on that line went on to tick anything inside it.
bool ticked_inside(const std::vector<fsm::Trace::Line>& lines, std::size_t index);

/// Says why each item of a tick's trace ended as it did, where neither an expression nor the lines under it show that.
/// `cooling` has what more is known of a Cooldown that was not ready.
void add_reasons(std::vector<fsm::Trace::Line>& lines, const std::map<const bt::Item*, std::string>& cooling);

/// A value of the blackboard, with a text escaped as JSON has it.
std::string value_in_words(const expr::Literal& value);

/// Such as "2.5 s left", of a cooldown that ends at that second.
std::string time_left(double end, bt::Time now);

}  // namespace mazekit::why
