#pragma once

#include <string>

#include "mazekit/core/json.hpp"

namespace mazekit::owl {

/// The settings in an .owlbtrc, which is JSON that may have comments, or lines of NAME=VALUE. Throws InputError.
Json read_owlbtrc(const std::string& path);

}  // namespace mazekit::owl
