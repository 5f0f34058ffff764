#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazekit/core/json.hpp"

namespace mazekit {

/// The first and smallest part in which two values differ. It points into them.
struct JsonDifference {
    std::vector<std::string> steps;  ///< each a key after a dot, or an index in brackets
    const Json* left;                ///< null where that side has no such part
    const Json* right;
    const Json* left_parent;

    /// Such as "nodes[2].icon".
    [[nodiscard]] std::string way() const;

    static std::string show(const Json* value) { return value != nullptr ? brief(*value) : "missing"; }
};

std::optional<JsonDifference> first_difference(const Json& left, const Json& right);

}  // namespace mazekit
