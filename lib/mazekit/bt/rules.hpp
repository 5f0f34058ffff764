#pragma once

#include "mazekit/core/findings.hpp"

namespace mazekit::rules {

inline constexpr Rule bad_value{"bad-value", Severity::error, "A value is not one that its property allows."};
inline constexpr Rule leaf_has_children{"leaf-has-children", Severity::error,
                                        "A node that is not composite has children."};
inline constexpr Rule missing_subtree{"missing-subtree", Severity::error, "A tree that is referred to is not there."};
inline constexpr Rule subtree_cycle{"subtree-cycle", Severity::error, "A tree includes itself."};
inline constexpr Rule not_implemented{"not-implemented", Severity::error, "No code is registered for an item's type."};
inline constexpr Rule unknown_property{"unknown-property", Severity::warning,
                                       "An item sets a property that its type lacks."};
inline constexpr Rule unreachable_node{"unreachable-node", Severity::warning, "A node can never run."};
inline constexpr Rule gave_up{"gave-up", Severity::warning, "A check took too much work, and was not finished."};

}  // namespace mazekit::rules
