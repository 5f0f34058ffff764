#pragma once

#include "mazekit/bt/rules.hpp"

namespace mazekit::rules {

inline constexpr Rule missing_base{"missing-base", Severity::error, "A type's base is not declared."};
inline constexpr Rule base_cycle{"base-cycle", Severity::error, "A type inherits from itself."};
inline constexpr Rule unknown_property_type{"unknown-property-type", Severity::error, "A property's type is unknown."};
inline constexpr Rule missing_values{"missing-values", Severity::error, "An enum property lists no values."};
inline constexpr Rule bad_pattern{"bad-pattern", Severity::error, "A pattern is invalid or takes too long to match."};
inline constexpr Rule bad_default{"bad-default", Severity::error, "A default is not one that its property allows."};
inline constexpr Rule unknown_type{"unknown-type", Severity::error, "An item's type is not in the project."};
inline constexpr Rule abstract_type{"abstract-type", Severity::error, "An item's type is only for inheriting from."};
inline constexpr Rule no_project{"no-project", Severity::error, "There is no owl-bt.json at or above a tree."};
inline constexpr Rule plugin_failed{"plugin-failed", Severity::error, "A project's plugin threw, hung or exited."};
inline constexpr Rule plugin_veto{"plugin-veto", Severity::error, "A project's plugin would refuse to save a tree."};
inline constexpr Rule out_of_date{"out-of-date", Severity::error,
                                  "A stored flat project is not what its project gives."};
inline constexpr Rule duplicate_type{"duplicate-type", Severity::warning, "Two types have one name."};
inline constexpr Rule unknown_placeholder{"unknown-placeholder", Severity::warning,
                                          "A description names a property that its type lacks."};
inline constexpr Rule empty_composite{"empty-composite", Severity::warning, "A composite node has no children."};
inline constexpr Rule misspelt_key{"misspelt-key", Severity::warning,
                                   "A key is ignored, but is nearly one that counts."};

}  // namespace mazekit::rules
