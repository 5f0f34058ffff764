#pragma once

#include "mazekit/map/init/draft.hpp"
#include "mazekit/map/load/level_files.hpp"

namespace mazekit::map::init {

/// From those scenes of one Godot project that could be levels, for a legend at `path`.
Draft guess_from_scenes(const std::vector<LevelFile>& scenes, const std::string& path);

}  // namespace mazekit::map::init
