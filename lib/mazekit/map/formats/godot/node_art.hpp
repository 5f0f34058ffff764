#pragma once

#include "mazekit/map/formats/godot/canvas.hpp"
#include "mazekit/map/formats/godot/scene_tree.hpp"

namespace mazekit::map::godot {

/// Draws what one node shows, apart from tiles and its children. Its methods throw BadMap.
class NodeArt {
public:
    explicit NodeArt(Canvas& canvas) : canvas_(canvas) {}

    void draw(const Node& node, const Tint& tint);
    /// A body's shapes are filled, and an area's are outlined. A world boundary goes `reach` pixels each way.
    void draw_shapes(const Node& node, double reach);

private:
    void draw_sprite(const Node& node, const Tint& tint);
    void draw_animated_sprite(const Node& node, const Tint& tint);
    void draw_texture_rect(const Node& node, const Tint& tint);
    void draw_region(const Node& node, const Texture& texture, const Box& region, const Tint& tint);

    Canvas& canvas_;
    /// The textures of each SpriteFrames, by animation.
    std::map<const Section*, std::map<std::string, std::vector<Value>>> frames_;
};

}  // namespace mazekit::map::godot
