#pragma once

#include <cstdint>
#include <functional>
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

/// A case that fails as `failing` does, from which no step, value or tick can be taken. Its first step still sets all
/// that the original's did, since a name that is unset would break an `always` for another reason. It has
/// `usual_seed`, unless it needs its own.
Case shrink(Subject& subject, Case failing, std::uint64_t usual_seed);

/// Whether a case still shows what it should. It may cut off what comes after that.
using Shows = std::function<bool(Case&)>;

/// The same as shrink(), for whatever a long case shows.
Case shrink_while(Subject& subject, Case test, std::uint64_t usual_seed, Shows shows);

}  // namespace mazekit::aitest
