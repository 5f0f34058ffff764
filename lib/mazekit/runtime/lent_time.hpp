#pragma once

#include "blackboard.hpp"
#include "time.hpp"

namespace mazekit::runtime {

/// While this lasts, the name `time` tells the clock's seconds. A game that gives that name a value keeps it as its
/// own.
class LentTime {
public:
    /// The slot may be `none`.
    LentTime(Slot slot, Time now, Blackboard& blackboard)
        : slot_(slot != none && !blackboard[slot].is_set() ? slot : none),
          seconds_(to_seconds(now)),
          blackboard_(blackboard) {
        if (slot_ != none) blackboard_[slot_] = seconds_;
    }

    LentTime(const LentTime&) = delete;
    LentTime& operator=(const LentTime&) = delete;

    ~LentTime() {
        if (slot_ != none && blackboard_[slot_] == seconds_) blackboard_[slot_] = {};
    }

    /// The slot that tells the clock, or `none`.
    [[nodiscard]] Slot slot() const { return slot_; }

private:
    Slot slot_;
    Value seconds_;
    Blackboard& blackboard_;
};

}  // namespace mazekit::runtime
