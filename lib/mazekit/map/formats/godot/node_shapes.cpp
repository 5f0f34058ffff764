#include "mazekit/map/formats/godot/node_shapes.hpp"

#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map::godot {
namespace {

Box centred(Corner size) { return {-size.x / 2, -size.y / 2, size.x, size.y}; }

/// The solid side of a line, as far as matters.
Shape boundary_strip(const Section& boundary, double reach) {
    constexpr double depth = 16;
    const Corner normal = boundary["normal"].vector({0, -1});
    const double length = std::hypot(normal.x, normal.y);
    const Corner up = length > 0 ? Corner{normal.x / length, normal.y / length} : Corner{0, -1};
    const Transform along_line{{-up.y, up.x}, {-up.x, -up.y}};
    return along_line(Shape::rectangle({-reach, -boundary["distance"].number(), 2 * reach, depth}));
}

std::vector<Shape> read_shape(const std::string& type, const Section& shape, double reach) {
    const double width = type == "CircleShape2D" || type == "CapsuleShape2D" ? 2 * shape["radius"].number(10) : 0;
    if (type == "CircleShape2D") return {Shape::oval(centred({width, width}), false)};
    if (type == "CapsuleShape2D") return {Shape::oval(centred({width, shape["height"].number(30)}), true)};
    if (type == "RectangleShape2D") {
        const Corner half = shape["extents"].vector({10, 10});  // as Godot 3 gave it
        return {Shape::rectangle(centred(shape["size"].vector({2 * half.x, 2 * half.y})))};
    }
    if (type == "SegmentShape2D") return {{{shape["a"].vector(), shape["b"].vector({0, 10})}, false}};
    if (type == "SeparationRayShape2D") return {{{{0, 0}, {0, shape["length"].number(20)}}, false}};
    if (type == "WorldBoundaryShape2D") return {boundary_strip(shape, reach)};
    if (type == "ConvexPolygonShape2D") return {{shape["points"].points()}};
    const std::vector<Corner> ends = shape["segments"].points();
    std::vector<Shape> segments;
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) segments.push_back({{ends[i], ends[i + 1]}, false});
    return segments;
}

Shape read_polygon(const Node& node) {
    Shape polygon{node["polygon"].points()};
    const bool is_outline = node["build_mode"].integer() == 1;
    if (polygon.corners.size() < (is_outline ? 2 : 3)) return {};
    if (is_outline) polygon.corners.push_back(polygon.corners.front());
    polygon.is_closed = !is_outline;
    return polygon;
}

}  // namespace

bool is_shape(const Node& node) { return node.type == "CollisionShape2D" || node.type == "CollisionPolygon2D"; }

bool is_ground(const Node& node) { return node.type == "StaticBody2D" || node.type == "AnimatableBody2D"; }

NodeShapes shapes_of(const std::vector<const Node*>& bodies, double reach, Loader& loader) {
    std::vector<const Node*> children;
    for (const Node* body : bodies) children.insert(children.end(), body->children.begin(), body->children.end());
    NodeShapes found{.is_one_way = true};
    for (const Node* child : children) {
        if (!is_shape(*child) || (*child)["disabled"].boolean()) continue;
        std::vector<Shape> own;
        const Value use = (*child)["shape"];
        if (child->type == "CollisionPolygon2D") {
            own = {read_polygon(*child)};
        } else if (const Section* shape = loader.resource(use)) {
            own = read_shape(loader.type_of(use), *shape, reach);
            found.is_endless |= loader.type_of(use) == "WorldBoundaryShape2D";
        } else if (use.is_set() && loader.is_whole && loader.has_legend()) {
            throw BadMap(use.spot(), "this shape is binary, and only text is read; save it as a .tres");
        }
        for (const Shape& shape : own) {
            if (shape.corners.empty()) continue;
            found.shapes.push_back(child->transform(shape));
            found.is_one_way &= (*child)["one_way_collision"].boolean();
        }
    }
    found.is_one_way &= !found.shapes.empty();
    return found;
}

}  // namespace mazekit::map::godot
