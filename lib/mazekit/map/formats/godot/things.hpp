#pragma once

#include "mazekit/map/formats/godot/node_shapes.hpp"
#include "mazekit/map/formats/godot/script.hpp"

namespace mazekit::map::godot {

/// Says what a scene's nodes are to a legend.
class Things {
public:
    Things(const SceneTree& tree, Loader& loader) : tree_(tree), loader_(loader) {}

    /// The nodes whose shapes it has, at least one: itself or, for an instance that has none, the bodies in it or else
    /// its nearest area. One that gathers tiles or copies of an area has none of theirs.
    [[nodiscard]] static std::vector<const Node*> bodies_of(const Node& node, bool prefers_area);

    /// All but `collides` and `is_one_way`, which follow from its shapes. Throws BadMap.
    Traits traits_of(const Node& node);

private:
    const Script& script_of(const Node& node);
    [[nodiscard]] Json properties_of(const Node& node, const Script& script) const;

    const SceneTree& tree_;
    Loader& loader_;
    std::map<const Section*, ScriptPtr> scripts_;  ///< by their declarations
};

}  // namespace mazekit::map::godot
