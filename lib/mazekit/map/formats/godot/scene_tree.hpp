#pragma once

#include "mazekit/map/formats/godot/loader.hpp"
#include "mazekit/map/model/transform.hpp"

namespace mazekit::map::godot {

struct Node {
    std::string name;
    std::string type;   ///< empty for an instance that cannot be read
    std::string scene;  ///< the path of the scene that it instances, if any
    Node* parent = nullptr;
    std::vector<Node*> children;
    std::vector<const Section*> sections;  ///< all that set its properties. The later win
    std::size_t offset = 0;  ///< in the tree's own file: its section, or that of the instance that it is in
    std::size_t depth = 0;   ///< how many scenes it is inside
    bool is_scene_tile = false;

    // What place() works out.
    Transform transform;  ///< to the scene's pixels
    bool is_visible = true;
    bool is_backdrop = false;  ///< it is in a parallax layer, and so no part of a level

    Value operator[](std::string_view key) const;
    /// From the root, which is ".".
    [[nodiscard]] std::string path() const;
    /// Whether it has a position of its own.
    [[nodiscard]] bool is_2d() const;
    /// Whether it is drawn in 2D, as those and controls are.
    [[nodiscard]] bool is_canvas_item() const;
    [[nodiscard]] bool is_tile_map() const { return type == "TileMap" || type == "TileMapLayer"; }

    /// Its parent must have been placed. `cell` comes between that and its own position.
    void place(const Transform& cell = {});
};

/// A scene with all that it instances and inherits put in, as Godot does when it loads one.
class SceneTree {
public:
    /// Throws BadMap.
    SceneTree(const File& file, Loader& loader);

    /// Adds a scene tile under its layer. Throws BadMap.
    void add_scene_tile(const Value& scene, Node& layer, const Transform& cell);

    /// Null if there is no node at that path from another.
    [[nodiscard]] const Node* find(const Node& from, std::string_view path) const;

    [[nodiscard]] const SourcePtr& source() const { return file_.source; }

    std::deque<Node> nodes;     ///< each after its parent
    std::vector<Value> unread;  ///< the scenes that are instanced, and are not text

private:
    [[nodiscard]] Node* child(const Node& parent, std::string_view name) const;
    double count_nodes(const File& file, std::size_t depth);
    void require_room(const File& file);
    Node& add_node(Node* parent, std::string name, const Spot& spot);
    void instantiate(const Value& scene, Node& root);
    void add_sections(const File& file, Node& root);
    void apply(const Section& section, Node& node);
    Node* parent_for(const Section& section, Node& root) const;

    const File& file_;
    Loader& loader_;
    std::map<std::pair<const Node*, std::string_view>, Node*> by_name_;
    std::map<const File*, double> counts_;  ///< of the nodes in each scene, with all that it instances
    std::vector<std::string> loading_;      ///< the files that are being put in, the outermost first
};

}  // namespace mazekit::map::godot
