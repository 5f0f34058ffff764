#pragma once

#include "mazekit/map/formats/godot/scene_tree.hpp"

namespace mazekit::map::godot {

/// What their children give some bodies or areas.
struct NodeShapes {
    std::vector<Shape> shapes;  ///< in the scene's pixels
    bool is_one_way = false;    ///< they all are
    bool is_endless = false;    ///< one is a world boundary
};

bool is_shape(const Node& node);
/// Whether it is a static or an animatable body.
bool is_ground(const Node& node);

/// A world boundary is a strip that goes `reach` pixels each way from its node. Throws BadMap.
NodeShapes shapes_of(const std::vector<const Node*>& bodies, double reach, Loader& loader);

}  // namespace mazekit::map::godot
