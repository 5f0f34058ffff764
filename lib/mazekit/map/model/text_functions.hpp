#pragma once

#include <span>

#include "mazekit/core/json.hpp"
#include "mazekit/expr/syntax.hpp"

namespace mazekit::map {

/// There must be as many arguments as the function takes. Null if one of them is, or if there is no answer.
Json call_function(expr::TextCall::Function function, std::span<const Json> arguments);

}  // namespace mazekit::map
