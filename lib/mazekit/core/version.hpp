#pragma once

#include <string_view>

#include "mazekit/runtime/api.hpp"

namespace mazekit {

/// Of the library that is linked, as "0.1.0".
MAZEKIT_API std::string_view version();

}  // namespace mazekit
