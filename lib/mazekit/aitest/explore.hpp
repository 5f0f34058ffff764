#pragma once

#include <cstdint>
#include <optional>

#include "mazekit/aitest/subject.hpp"

namespace mazekit::aitest {

struct Explored {
    std::uint64_t ticks = 0;
    std::uint64_t runs = 0;
    std::optional<Case> failing;  ///< the first run that missed, as a case with steps
};

/// Plays seeded runs that choose among the case's values, until one misses or the effort is spent.
Explored explore(Subject& subject, const Case& test);

}  // namespace mazekit::aitest
