#pragma once

#include <string_view>

namespace mazekit {

/// As people count: "level2" comes before "level10".
bool is_naturally_before(std::string_view a, std::string_view b);

}  // namespace mazekit
