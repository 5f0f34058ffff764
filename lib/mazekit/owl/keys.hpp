#pragma once

#include <initializer_list>
#include <string_view>

#include "mazekit/core/document.hpp"

namespace mazekit::owl {

/// owl-bt's files may hold any keys, and keep them. This warns of those that look like a slip for one of `known`.
void check_keys(const Json& object, std::initializer_list<std::string_view> known, const Document& document,
                Findings& findings);

}  // namespace mazekit::owl
