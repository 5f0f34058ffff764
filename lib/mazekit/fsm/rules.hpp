#pragma once

#include "mazekit/core/findings.hpp"

namespace mazekit::rules {

inline constexpr Rule unknown_state{"unknown-state", Severity::error, "A machine names a state that it lacks."};
inline constexpr Rule duplicate_state{"duplicate-state", Severity::error, "Two states of a machine have one name."};
inline constexpr Rule unreachable_state{"unreachable-state", Severity::warning, "No transitions lead to a state."};
inline constexpr Rule dead_transition{"dead-transition", Severity::warning, "A transition can never be taken."};
inline constexpr Rule flip_flop{"flip-flop", Severity::warning, "Some fixed input changes the state on every tick."};

}  // namespace mazekit::rules
