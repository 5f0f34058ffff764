#pragma once

#include "mazekit/map/diff/earlier.hpp"

namespace mazekit::cli {

/// The repository that holds `path`, as it was at a revision. Throws UsageError if there is none, or it lacks that.
map::Earlier files_since(const std::string& revision, const std::string& path);

}  // namespace mazekit::cli
