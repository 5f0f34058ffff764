#include "mazekit/map/formats/godot/node_art.hpp"

#include "mazekit/map/formats/godot/node_shapes.hpp"

namespace mazekit::map::godot {
namespace {

/// A missing image is hatched, at the size of a usual tile.
Box whole_of(const Texture& texture) {
    const Corner size = texture.size.value_or(Corner{16, 16});
    return {0, 0, size.x, size.y};
}

/// Nothing if a container or the window decides it.
std::optional<Box> control_box(const Node& node) {
    const bool is_anchored = node["anchor_right"].number() != 0 || node["anchor_bottom"].number() != 0;
    const bool is_in_2d = node.parent != nullptr && node.parent->is_2d();
    if (node["layout_mode"].integer() == 2 || (is_anchored && !is_in_2d)) return std::nullopt;
    const Corner least = node["custom_minimum_size"].vector();
    return Box{0, 0, std::max(least.x, node["offset_right"].number() - node["offset_left"].number()),
               std::max(least.y, node["offset_bottom"].number() - node["offset_top"].number())};
}

Flips flips_of(const Node& node) { return {node["flip_h"].boolean(), node["flip_v"].boolean()}; }

bool repeats_texture(const Node& node) {
    constexpr int as_parent = 0, disabled = 1;
    for (const Node* above = &node; above != nullptr; above = above->parent) {
        const int mode = (*above)["texture_repeat"].integer();
        if (mode != as_parent) return mode != disabled;
    }
    return false;
}

std::map<std::string, std::vector<Value>> read_animations(const Section& sprite_frames) {
    std::map<std::string, std::vector<Value>> textures;
    for (const Value& animation : sprite_frames["animations"].items()) {
        std::vector<Value>& own = textures[animation["name"].text()];
        for (const Value& frame : animation["frames"].items())
            own.push_back(frame.kind() == Value::Kind::dictionary ? frame["texture"] : frame);
    }
    return textures;
}

}  // namespace

void NodeArt::draw(const Node& node, const Tint& tint) {
    if (node.type == "Sprite2D" || node.type == "Sprite") {
        draw_sprite(node, tint);
    } else if (node.type == "AnimatedSprite2D" || node.type == "AnimatedSprite") {
        draw_animated_sprite(node, tint);
    } else if (node.type == "TextureRect") {
        draw_texture_rect(node, tint);
    } else if (node.type == "ColorRect") {
        if (const auto box = control_box(node))
            canvas_.fill(*box, node.transform, (tint * Tint::of(node["color"])).colour());
    } else if (node.type == "Polygon2D" && !node["texture"].is_set()) {
        const Transform place = node.transform * Transform::shift(node["offset"].vector());
        canvas_.fill(place(Shape{node["polygon"].points()}), (tint * Tint::of(node["color"])).colour());
    } else if (node.type == "Line2D" && !node["texture"].is_set()) {
        const Shape line = node.transform(Shape{node["points"].points(), node["closed"].boolean()});
        const double width = node["width"].number(10) * std::sqrt(std::abs(node.transform.determinant()));
        canvas_.stroke(line, width, (tint * Tint::of(node["default_color"])).colour());
    }
}

void NodeArt::draw_shapes(const Node& node, double reach) {
    for (const Shape& shape : shapes_of({&node}, reach, canvas_.loader).shapes) {
        if (shape.is_closed && node.type != "Area2D") canvas_.fill(shape, collision_colour);
        canvas_.stroke(shape, 1, collision_colour | 0xFF);
    }
}

void NodeArt::draw_sprite(const Node& node, const Tint& tint) {
    const Texture& texture = canvas_.texture(node["texture"]);
    Box region = node["region_enabled"].boolean() ? node["region_rect"].rectangle() : whole_of(texture);
    if (texture.size || node["region_enabled"].boolean()) {
        const int columns = std::max(1, node["hframes"].integer());
        const int row = node["frame"].integer() / columns;
        const int column = node["frame"].integer() % columns;
        region.width /= columns;
        region.height /= std::max(1, node["vframes"].integer());
        region.x += column * region.width;
        region.y += row * region.height;
    }
    draw_region(node, texture, region, tint);
}

void NodeArt::draw_animated_sprite(const Node& node, const Tint& tint) {
    const Value use = node["sprite_frames"].is_set() ? node["sprite_frames"] : node["frames"];
    const Section* resource = canvas_.loader.resource(use);
    if (resource == nullptr) return;
    if (!frames_.contains(resource)) frames_[resource] = read_animations(*resource);
    const std::string animation = node["animation"].is_set() ? node["animation"].text() : "default";
    const std::vector<Value>& frames = frames_[resource][animation];
    if (frames.empty()) return;
    const int frame = std::clamp(node["frame"].integer(), 0, static_cast<int>(frames.size()) - 1);
    const Texture& texture = canvas_.texture(frames[frame]);
    draw_region(node, texture, whole_of(texture), tint);
}

void NodeArt::draw_region(const Node& node, const Texture& texture, const Box& region, const Tint& tint) {
    Corner middle = node["offset"].vector();
    if (!node["centered"].boolean(true)) middle = {middle.x + region.width / 2, middle.y + region.height / 2};
    const Transform place =
        node.transform * Transform::shift(middle) * centred_and_flipped({region.width, region.height}, flips_of(node));
    const Box whole = whole_of(texture);
    if (texture.is_whole_image() && common_part(region, whole) != region && repeats_texture(node)) {
        canvas_.repeat(texture.path, whole, region, {}, place * Transform::shift({-region.x, -region.y}),
                       tint.colour());
    } else {
        canvas_.draw(texture, region, place, tint);
    }
}

void NodeArt::draw_texture_rect(const Node& node, const Tint& tint) {
    enum Stretch : std::uint8_t { scale, tile, keep, keep_centred, fit, fit_centred, cover };
    const Texture& texture = canvas_.texture(node["texture"]);
    std::optional<Box> box = control_box(node);
    if (!box) return;
    Box region = whole_of(texture);
    if (node["expand_mode"].integer() == 0)
        box = {0, 0, std::max(box->width, region.width), std::max(box->height, region.height)};
    const int mode = node["stretch_mode"].integer();
    Corner middle{box->width / 2, box->height / 2};
    if (mode == tile && texture.is_whole_image()) {
        const Transform mirror =
            Transform::shift(middle) * centred_and_flipped({box->width, box->height}, flips_of(node));
        return canvas_.repeat(texture.path, region, *box, {}, node.transform * mirror, tint.colour());
    }

    Corner zoom{box->width / region.width, box->height / region.height};
    if (mode == keep || mode == keep_centred) zoom = {1, 1};
    if (mode == fit || mode == fit_centred) zoom.x = zoom.y = std::min(zoom.x, zoom.y);
    if (mode == cover) {
        zoom.x = zoom.y = std::max(zoom.x, zoom.y);
        const Corner kept{box->width / zoom.x, box->height / zoom.y};
        region = {(region.width - kept.x) / 2, (region.height - kept.y) / 2, kept.x, kept.y};
    }
    if (mode == keep || mode == fit) middle = {region.width * zoom.x / 2, region.height * zoom.y / 2};
    const Transform mirror = centred_and_flipped({region.width, region.height}, flips_of(node));
    canvas_.draw(texture, region, node.transform * Transform::shift(middle) * Transform::scale(zoom) * mirror, tint);
}

}  // namespace mazekit::map::godot
