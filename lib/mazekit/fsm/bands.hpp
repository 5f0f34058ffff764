#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "mazekit/expr/scope.hpp"

namespace mazekit::fsm {

/// Most states only compare one input with a few constants. That cuts the numbers into bands, each of which always
/// leads the same way, so the way can be looked up with no branch to mispredict.
struct Bands {
    static constexpr std::size_t most = 4;
    static constexpr double unused = std::numeric_limits<double>::quiet_NaN();

    struct Way {
        std::uint32_t state;  ///< the number of the state that the agent is then in
        bool is_transition;
    };

    expr::Slot slot = 0;
    std::array<double, most - 1> starts{unused, unused, unused};  ///< of each band but the first, rising
    std::array<Way, most> ways{};

    [[nodiscard]] const Way& way(double input) const {
        return ways[static_cast<std::size_t>(input >= starts[0]) + static_cast<std::size_t>(input >= starts[1]) +
                    static_cast<std::size_t>(input >= starts[2])];
    }
};

}  // namespace mazekit::fsm
