#pragma once

#include <optional>

#include "mazekit/core/walk.hpp"
#include "mazekit/map/init/draft.hpp"

namespace mazekit::map::init {

/// From the files of the commonest extension that hold a grid of text. Nothing if none does.
std::optional<Draft> guess_from_text(const std::vector<FoundFile>& files);

}  // namespace mazekit::map::init
