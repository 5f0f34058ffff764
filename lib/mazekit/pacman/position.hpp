#pragma once

#include <cstdint>
#include <cstring>

#include "mazekit/pacman/rules.hpp"

namespace mazekit::pacman {

/// In quarter tiles.
struct Position {
    std::int16_t x = 0;
    std::int16_t y = 0;
};

/// A Position in the first two lanes of a vector register, so that each operation does both axes at once.
using Lanes = std::int16_t __attribute__((vector_size(16)));

inline Lanes lanes(const Position& position) {
    using Words = std::int32_t __attribute__((vector_size(16)));
    std::int32_t both = 0;
    std::memcpy(&both, &position, sizeof both);
    return reinterpret_cast<Lanes>(Words{both});
}

/// The fewest quarter-tile steps, by either of them, after which two actors could touch. 0 if they do.
inline int steps_to_touch(Lanes one, Lanes other, Lanes level_size) {
    const auto larger = [](Lanes a, Lanes b) { return a > b ? a : b; };
    const Lanes apart = larger(one - other, other - one), round_the_back = level_size - apart;
    const Lanes steps = larger(apart < round_the_back ? apart : round_the_back, Lanes{} + touch_reach);
    return steps[0] + steps[1] - 2 * touch_reach;
}

}  // namespace mazekit::pacman
