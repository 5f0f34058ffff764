#pragma once

#include <string>

#include "mazekit/aitest/always.hpp"
#include "mazekit/why/rerun.hpp"

namespace mazekit::why {

/// What --expect says: a test's `always`, in which `state == "Idle"` may stand for `in.Idle`.
class Expectation {
public:
    /// Throws InputError if it is no expression, or has a name that is unknown.
    Expectation(const std::string& text, const Recorded& recorded, const Rerun& rerun);

    /// As a test has it.
    [[nodiscard]] const expr::Formula& formula() const { return formula_; }

    /// The moment must be the one that the rerun gave last.
    bool holds_after(const Moment& moment);

private:
    const Rerun& rerun_;
    expr::Formula formula_;
    aitest::Always always_;
};

}  // namespace mazekit::why
