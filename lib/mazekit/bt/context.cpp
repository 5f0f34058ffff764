#include "mazekit/bt/context.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace mazekit::bt {

Time from_seconds(double seconds) {
    constexpr double ages = 1e12;  // so that adding two times cannot overflow
    return std::llround(std::clamp(seconds, -ages, ages) * 1e6);
}

Observer& Context::watching() const {
    if (observer == nullptr)
        throw std::logic_error("an observed brain was ticked with no observer; in a match, use sim::think");
    return *observer;
}

}  // namespace mazekit::bt
