#pragma once

#include "mazekit/map/formats/godot/scene_tree.hpp"

namespace mazekit::map::godot {

/// The ways that animations and paths move a scene's nodes.
class Tracks {
public:
    /// Throws BadMap.
    Tracks(const SceneTree& tree, Loader& loader);

    /// How far each point of its way is from where it is saved, in the scene's pixels. It moves with what is above it.
    [[nodiscard]] std::vector<Corner> of(const Node& node) const;

private:
    void add_player(const Node& player);
    bool add_animation(const Section& animation, const Node& root);
    void add_follower(const Node& follower);

    const SceneTree& tree_;
    Loader& loader_;
    std::map<const Node*, std::vector<Corner>> by_node_;
};

}  // namespace mazekit::map::godot
