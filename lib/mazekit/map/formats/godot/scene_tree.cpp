#include "mazekit/map/formats/godot/scene_tree.hpp"

#include <fmt/format.h>

#include <ranges>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map::godot {
namespace {

/// Whether its children are placed without regard to what is above it.
bool starts_afresh(const Node& node) {
    constexpr std::array plain{
        "AnimationPlayer",       "AnimationTree",           "AudioStreamPlayer", "CanvasLayer", "HTTPRequest",
        "MultiplayerSpawner",    "MultiplayerSynchronizer", "NavigationAgent2D", "Node",        "ResourcePreloader",
        "ShaderGlobalsOverride", "StatusIndicator",         "SubViewport",       "Timer",       "Window",
        "WorldEnvironment"};
    return contains(plain, node.type) || node.type.ends_with("3D");
}

Transform turn_and_scale(const Node& node) {
    const double rotation = node["rotation"].number(), skewed = rotation + node["skew"].number();
    const Transform turn{{std::cos(rotation), std::sin(rotation)}, {-std::sin(skewed), std::cos(skewed)}};
    return turn * Transform::scale(node["scale"].vector({1, 1}));
}

Transform control_transform(const Node& node) {
    // Its place depends on the window too, unless it is anchored at the top left.
    const Corner corner{node["offset_left"].number(), node["offset_top"].number()};
    const Corner pivot = node["pivot_offset"].vector();
    return Transform::shift(corner) * Transform::shift(pivot) * turn_and_scale(node) *
           Transform::shift({-pivot.x, -pivot.y});
}

Transform own_transform(const Node& node) {
    if (!node.is_2d()) return control_transform(node);
    if (node["transform"].is_set()) return node["transform"].transform();
    return Transform::shift(node["position"].vector()) * turn_and_scale(node);
}

}  // namespace

Value Node::operator[](std::string_view key) const {
    Value last;
    for (const Section* section : sections) {
        for (const Entry& entry : section->entries) {
            if (entry.key == key) last = entry.value;
        }
    }
    return last;
}

std::string Node::path() const {
    std::vector<std::string> names;
    for (const Node* node = this; node->parent != nullptr; node = node->parent) names.push_back(node->name);
    std::ranges::reverse(names);
    return names.empty() ? "." : join(names, "/");
}

bool Node::is_2d() const {
    constexpr std::array others{"BackBufferCopy", "CanvasGroup", "CanvasModulate", "TouchScreenButton", "YSort"};
    return type.ends_with("2D") ? type != "NavigationAgent2D" : is_tile_map() || contains(others, type);
}

bool Node::is_canvas_item() const { return !type.empty() && !starts_afresh(*this); }

void Node::place(const Transform& cell) {
    is_backdrop = type.starts_with("Parallax") || (parent != nullptr && parent->is_backdrop);
    if (!is_canvas_item()) return;
    const bool follows_parent = parent != nullptr && !(*this)["top_level"].boolean();
    transform = (follows_parent ? parent->transform : Transform()) * cell * own_transform(*this);
    is_visible = (parent == nullptr || parent->is_visible) && (*this)["visible"].boolean(true);
    const double size = std::hypot(transform.origin.x, transform.origin.y) + std::hypot(transform.x.x, transform.x.y) +
                        std::hypot(transform.y.x, transform.y.y);
    if (!(size < 1e12))
        throw BadMap(sections.back()->spot, "this node's position or scale is past any limit", rules::too_large);
}

SceneTree::SceneTree(const File& file, Loader& loader) : file_(file), loader_(loader), loading_{file.source->path} {
    require_room(file);
    add_sections(file, add_node(nullptr, "", {file.source}));
    loading_.clear();
    for (Node& node : nodes) node.place();
}

void SceneTree::add_scene_tile(const Value& scene, Node& layer, const Transform& cell) {
    if (scene.type() != "ExtResource") return;
    for (const Node* above = &layer; above != nullptr; above = above->parent) {
        if (above->is_scene_tile && above->scene == loader_.path_of(scene))
            throw BadMap(scene.spot(), fmt::format("the scene {} has itself as a tile", quote(above->scene)));
    }
    if (const File* file = loader_.file(scene)) require_room(*file);
    const std::size_t first = nodes.size();
    Node& root = add_node(&layer, "", {file_.source, layer.offset});
    root.is_scene_tile = true;
    instantiate(scene, root);
    for (std::size_t i = first; i < nodes.size(); ++i) nodes[i].depth += layer.depth;
    root.place(cell);
    for (std::size_t i = first + 1; i < nodes.size(); ++i) nodes[i].place();
}

Node* SceneTree::child(const Node& parent, std::string_view name) const {
    const auto found = by_name_.find({&parent, name});
    return found != by_name_.end() ? found->second : nullptr;
}

const Node* SceneTree::find(const Node& from, std::string_view path) const {
    const Node* node = &from;
    while (node != nullptr && !path.empty()) {
        const std::string_view name = take_until(path, '/');
        if (name != ".") node = name == ".." ? node->parent : child(*node, name);
    }
    return node;
}

/// It stops at a cycle, or at too great a depth, and leaves instantiate() to report that.
double SceneTree::count_nodes(const File& file, std::size_t depth) {
    if (depth > limits::map_depth || !counts_.emplace(&file, 0).second) return counts_[&file];
    double count = 0;
    for (const Section& section : file.sections) {
        const Value scene = section.attribute("instance");
        const File* inner = scene.type() == "ExtResource" ? loader_.file(scene) : nullptr;
        if (section.tag == "node") count += inner != nullptr ? count_nodes(*inner, depth + 1) : 1;
    }
    return counts_[&file] = count;
}

void SceneTree::require_room(const File& file) {
    if (nodes.size() + count_nodes(file, 0) <= limits::objects) return;
    throw BadMap({file_.source},
                 "with all that it instances, the scene has more than the limit of 1,000,000 nodes; split it",
                 rules::too_large);
}

Node& SceneTree::add_node(Node* parent, std::string name, const Spot& spot) {
    Node& node = nodes.emplace_back(Node{.name = std::move(name), .parent = parent, .depth = loading_.size()});
    node.offset = spot.source == file_.source ? spot.offset : parent->offset;
    if (parent == nullptr) return node;
    parent->children.push_back(&node);
    if (!node.name.empty()) by_name_[{parent, node.name}] = &node;
    return node;
}

void SceneTree::instantiate(const Value& scene, Node& root) {
    if (scene.type() != "ExtResource") scene.refuse("a scene's ExtResource");
    if (const File* file = loader_.file(scene)) {
        if ((*file)["gd_scene"].tag.empty()) scene.refuse("a scene");
        const std::string& path = file->source->path;
        if (const auto first = std::ranges::find(loading_, path); first != loading_.end()) {
            const auto names =
                collect(std::span(first, loading_.end()), [](const std::string& each) { return quote(name_of(each)); });
            throw BadMap(scene.spot(), fmt::format("a scene cannot hold itself, but {} holds {}",
                                                   join(names, " holds "), names.front()));
        }
        if (loading_.size() == limits::map_depth)
            throw BadMap(scene.spot(), "scenes are instanced in one another past the limit of 64 deep",
                         rules::too_large);
        loading_.push_back(path);
        add_sections(*file, root);
        loading_.pop_back();
    } else if (!has_extension(loader_.path_of(scene), {".tscn", ".tres"})) {
        unread.push_back(scene);
    }
    root.scene = loader_.path_of(scene);
}

void SceneTree::add_sections(const File& file, Node& root) {
    bool has_root = false;
    for (const Section& section : file.sections) {
        if (section.tag != "node") continue;
        std::string name = section.attribute("name").text();
        if (section.attribute("parent").is_set() != has_root)
            throw BadMap(section.spot,
                         has_root ? "this node has no parent" : "a scene's first node cannot have a parent");
        if (!std::exchange(has_root, true)) {
            if (root.name.empty()) root.name = std::move(name);
            apply(section, root);
            continue;
        }
        Node* parent = parent_for(section, root);
        const bool is_new = section.attribute("type").is_set() || section.attribute("instance").is_set() ||
                            section.attribute("instance_placeholder").is_set();
        // Godot passes over a change to a node that its scene no longer has.
        Node* node = is_new ? &add_node(parent, std::move(name), section.spot) : child(*parent, name);
        if (node != nullptr) apply(section, *node);
    }
}

void SceneTree::apply(const Section& section, Node& node) {
    if (section.spot.source == file_.source) node.offset = section.spot.offset;
    if (const Value scene = section.attribute("instance"); scene.is_set()) instantiate(scene, node);
    if (const Value type = section.attribute("type"); type.is_set() && node.type.empty()) node.type = type.text();
    node.sections.push_back(&section);
}

/// A parent may be gone since another scene has lost it, but among this scene's own nodes that can only be damage.
Node* SceneTree::parent_for(const Section& section, Node& root) const {
    const std::string path = section.attribute("parent").text();
    Node* parent = &root;
    bool is_in_instance = false;
    for (std::string_view rest = path; parent != nullptr && !rest.empty();) {
        is_in_instance |= !parent->scene.empty();
        const std::string_view name = take_until(rest, '/');
        if (name != ".") parent = child(*parent, name);
    }
    if (parent != nullptr) return parent;
    if (!is_in_instance) {
        loader_.findings.add(loader_.assets.legend->rule(rules::broken_reference.at(Severity::warning)),
                             section.attribute("parent").spot(),
                             fmt::format("no node above is {}, so Godot puts this one under the root", quote(path)));
    }
    return &root;
}

}  // namespace mazekit::map::godot
