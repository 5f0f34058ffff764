#include "mazekit/core/version.hpp"

namespace mazekit {

std::string_view version() { return MAZEKIT_VERSION; }

}  // namespace mazekit
