#include "mazekit/bt/context.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace mazekit::bt {

namespace {

/// The nudge keeps the error of a product such as `tick * dt` from deciding which way it is rounded.
Time rounded_down(double microseconds) {
    constexpr double ages = 1e18, nudge = 0.0013;  // Two times can be added without overflow.
    return static_cast<Time>(std::floor(std::clamp(microseconds, -ages, ages) + nudge));
}

}  // namespace

Time from_seconds(double seconds) { return rounded_down(seconds * 1e6 + 0.5); }

Time duration_of(double seconds) { return rounded_down(seconds * 1e6); }

Observer& Context::watching() const {
    if (observer == nullptr)
        throw std::logic_error("an observed brain was ticked with no observer; in a match, use sim::think");
    return *observer;
}

}  // namespace mazekit::bt
