#include "mazekit/bt/context.hpp"

#include <algorithm>
#include <cmath>

namespace mazekit::bt {

Time from_seconds(double seconds) {
    constexpr double ages = 1e12;  // so that adding two times cannot overflow
    return std::llround(std::clamp(seconds, -ages, ages) * 1e6);
}

}  // namespace mazekit::bt
