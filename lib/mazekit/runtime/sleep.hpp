#pragma once

#include <algorithm>
#include <vector>

#include "agent.hpp"
#include "expression.hpp"

namespace mazekit::runtime {

/// For how long, and for which values, ticking an agent would change nothing. Those ticks can be left out.
struct Sleep {
    Time until = 0;                   ///< a tick at this time or later may matter
    std::vector<Range> watched;       ///< so may one with a slot outside its range; no other slot matters
    std::vector<const Leaf*> leaves;  ///< the pure leaves that each of those ticks would call, in order

    /// Whether it ends if that value is written.
    [[nodiscard]] bool is_ended_by(Slot slot, Value value) const {
        return std::ranges::any_of(watched,
                                   [&](const Range& range) { return range.slot == slot && !range.has(value); });
    }

    [[nodiscard]] bool lasts(Time now, const Blackboard& blackboard) const {
        return now < until &&
               std::ranges::all_of(watched, [&](const Range& range) { return range.has(blackboard[range.slot]); });
    }
};

}  // namespace mazekit::runtime
