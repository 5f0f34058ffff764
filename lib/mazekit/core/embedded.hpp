#pragma once

#include <string_view>

namespace mazekit {

/// A data file built into the library, by its path from lib/mazekit/; empty if there is none.
std::string_view embedded(std::string_view name);

}  // namespace mazekit
