#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "mazekit/core/json.hpp"

namespace mazekit::bt {

/// A value as a description shows it: a text without quotes, and nothing for null.
std::string shown(const Json& value);

/// The name in a text that is exactly one `{{ Name }}`; otherwise empty.
std::string_view placeholder_in(std::string_view text);

/// Replaces each `{{ Name }}` by what `fill` gives. Anything in braces but a bare name is left as written.
std::string fill_placeholders(std::string_view description, const std::function<std::string(std::string_view)>& fill);

}  // namespace mazekit::bt
