#pragma once

#include "mazekit/draw/legend_key.hpp"
#include "mazekit/draw/way.hpp"

namespace mazekit::draw {

/// A small frame for each run of pushes in one direction: the level as it then is, the walk to the crate, and an arrow
/// along the crate's path. One more shows the end. A large level is shown only round the crate. If they would be too
/// many to look at, the last frames are left out.
struct PushStrip {
    std::vector<Scene> frames;
    std::size_t runs_left_out = 0;
};

/// `pieces` are by level.
PushStrip push_strip(const Way& way, const map::World& world, const std::vector<std::vector<Pieces>>& pieces);

}  // namespace mazekit::draw
