#pragma once

#include "mazekit/aitest/subject.hpp"

namespace mazekit::aitest {

/// A case that fails as `failing` does, from which no step, value or tick can be taken. Its first step still sets all
/// that the original's did, since a name that is unset would break an `always` for another reason. It has
/// `usual_seed`, unless it needs its own.
Case shrink(Subject& subject, Case failing, std::uint64_t usual_seed);

}  // namespace mazekit::aitest
