#pragma once

#include <string_view>

namespace mazekit {

std::string_view version();

}  // namespace mazekit
