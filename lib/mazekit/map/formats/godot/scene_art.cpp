#include "mazekit/map/formats/godot/scene_art.hpp"

#include <set>

#include "mazekit/map/formats/godot/node_art.hpp"
#include "mazekit/map/formats/godot/node_shapes.hpp"
#include "mazekit/map/formats/godot/tile_art.hpp"

namespace mazekit::map::godot {
namespace {

/// Draws a scene's nodes in the tree's order, and then sorts what they drew by y and by z, as Godot does.
class SceneArt {
public:
    SceneArt(const std::vector<TileLayer>& layers, const EditorLevel& level, const Transform& from_tiles,
             Loader& loader)
        : level_(level), from_tiles_(from_tiles), canvas_(level.top, loader), node_art_(canvas_) {
        for (const TileLayer& layer : layers) layers_[layer.node].push_back(&layer);
        const Box tiles{1.0 * level.origin.x, 1.0 * level.origin.y, 1.0 * level.width, 1.0 * level.height};
        ground_ = from_tiles(Shape::rectangle(tiles)).bounds();
        area_ = ground_;
    }

    std::shared_ptr<const Art> make(const SceneTree& tree) {
        for (const Node& node : tree.nodes) {
            const bool is_apart = node.type == "CanvasLayer" || node.type == "SubViewport" || node.type == "Window";
            if (is_apart || node.is_backdrop || left_out_.contains(node.parent)) {
                left_out_.insert(&node);
            } else if (node.is_canvas_item() && !follows_parent(node)) {
                roots_.push_back(&node);
            }
        }
        for (const Node* root : roots_) add_node(*root, {});
        for (const Node* body : bodies_) {
            if (!has_picture(*body)) add_run(INT32_MAX, 0, [&] { node_art_.draw_shapes(*body, reach()); });
        }
        put_in_order();
        const Value clear = canvas_.loader.project.settings["rendering"]["environment/defaults/default_clear_color"];
        const Colour background = Tint::of(clear, {{0.3, 0.3, 0.3, 1}}).colour() | 0xFF;
        return canvas_.finish({.area = whole_pixels(area_), .background = background, .from_tiles = from_tiles_});
    }

private:
    /// What a node hands down to its children.
    struct Context {
        Tint tint;
        int z = 0;
        bool sorts_by_y = false;
        int depth = 0;
    };

    /// Sprites that stay together.
    struct Run {
        int z;
        double y;
        std::size_t first;
        std::size_t end;
    };

    static bool follows_parent(const Node& node) {
        return node.parent != nullptr && node.parent->is_canvas_item() && !node["top_level"].boolean();
    }

    static int z_from(int above, int own) { return std::clamp(above + std::clamp(own, -4096, 4096), -4096, 4096); }

    static Box whole_pixels(const Box& box) {
        constexpr double error = 1e-3;
        const Corner first{std::floor(box.x + error), std::floor(box.y + error)};
        return {first.x, first.y, std::max(1.0, std::ceil(box.x + box.width - error) - first.x),
                std::max(1.0, std::ceil(box.y + box.height - error) - first.y)};
    }

    [[nodiscard]] double reach() const { return std::hypot(area_.width, area_.height); }

    void add_run(int z, double y, std::invocable auto draw) {
        const std::size_t first = canvas_.sprites.size();
        draw();
        if (canvas_.sprites.size() > first) runs_.push_back({z, y, first, canvas_.sprites.size()});
    }

    /// Ends a node or a layer at `y`, whose runs begin at `first`. One that sorts by y within another that does is
    /// sorted with it, and one that does not is sorted as a whole.
    void close_group(std::size_t first, double y, const Context& own, const Context& above) {
        const std::span group = std::span(runs_).subspan(first);
        if (own.sorts_by_y && !above.sorts_by_y) std::ranges::stable_sort(group, {}, &Run::y);
        if (own.sorts_by_y || !above.sorts_by_y) return;
        for (Run& run : group) run.y = y;
    }

    void add_node(const Node& node, const Context& above) {
        constexpr int most_depth = 512;
        if (!node.is_visible || left_out_.contains(&node)) return;
        if (above.depth == most_depth) {
            throw BadMap({level_.source, node.offset},
                         "nodes are nested past the limit of 512 deep for art; draw the level with --plain",
                         rules::too_large);
        }
        const Context own{above.tint * Tint::of(node["modulate"]),
                          z_from(node["z_as_relative"].boolean(true) ? above.z : 0, node["z_index"].integer()),
                          node.type == "YSort" || node["y_sort_enabled"].boolean(), above.depth + 1};
        const std::size_t first = runs_.size();
        add_children(node, own, true);
        add_own_art(node, own);
        add_children(node, own, false);
        close_group(first, node.transform.origin.y, own, above);
        if (runs_.size() > first) with_pictures_.insert(&node);
        if (is_body(node)) bodies_.push_back(&node);
    }

    void add_children(const Node& node, const Context& own, bool are_behind) {
        for (const Node* child : node.children) {
            if (!child->is_canvas_item() || !follows_parent(*child)) continue;
            if ((*child)["show_behind_parent"].boolean() == are_behind) add_node(*child, own);
        }
    }

    void add_own_art(const Node& node, const Context& own) {
        const Tint self = Tint::of(node["self_modulate"]);
        const std::size_t first = canvas_.sprites.size();
        add_run(own.z, node.transform.origin.y, [&] { node_art_.draw(node, own.tint * self); });
        if (canvas_.sprites.size() > first) pictures_.insert(&node);
        for (const Sprite& sprite : std::span(canvas_.sprites).subspan(first)) {
            // The picture grows for a thing that sticks out of the level, but not for a sky.
            const Box box = canvas_.bounds_of(sprite);
            const Box within = common_part(box, ground_);
            const bool is_small = box.width * box.height < ground_.width * ground_.height / 4;
            if (within.width >= 0 && within.height >= 0 && is_small) take_in(box);
        }
        if (!node.is_tile_map()) return;
        for (const TileLayer* layer : layers_[&node]) {
            // Godot loads a TileMap's self_modulate when it has only its first layer.
            Context context = own;
            if (layer->prefix.empty() || layer->prefix == "layer_0/") context.tint = own.tint * self;
            if (layer->is_enabled) add_layer(*layer, context);
        }
    }

    void take_in(const Box& box) {
        const Corner end{std::max(area_.x + area_.width, box.x + box.width),
                         std::max(area_.y + area_.height, box.y + box.height)};
        const Corner first{std::min(area_.x, box.x), std::min(area_.y, box.y)};
        area_ = {first.x, first.y, end.x - first.x, end.y - first.y};
    }

    /// A TileMap's layer is as a child of it.
    void add_layer(const TileLayer& layer, const Context& above) {
        const Node& node = *layer.node;
        if (node.type != "TileMap") return add_cells(layer, above);
        const Context own{above.tint * Tint::of(node[layer.prefix + "modulate"]),
                          z_from(above.z, node[layer.prefix + "z_index"].integer()),
                          node[layer.prefix + "y_sort_enabled"].boolean()};
        const std::size_t first = runs_.size();
        add_cells(layer, own);
        close_group(first, node.transform.origin.y, own, above);
    }

    /// Godot draws square blocks of cells from the top and from the right, and each block column by column.
    static std::vector<Cell> in_drawing_order(const TileLayer& layer, bool sorts_by_y) {
        const Node& node = *layer.node;
        const double side =
            std::max(1, node["rendering_quadrant_size"].integer(node["cell_quadrant_size"].integer(16)));
        const int across = sorts_by_y && node["x_draw_order_reversed"].boolean() ? -1 : 1;
        const auto rank = [&](const Cell& cell) {
            const Point block{static_cast<int>(std::floor(cell.at.x / side)),
                              static_cast<int>(std::floor(cell.at.y / side))};
            const Corner place = sorts_by_y ? Corner() : layer.tile_set->grid.centre(block);
            return std::tuple(place.y, -place.x, across * cell.at.x, cell.at.y);
        };
        std::vector<Cell> cells = layer.cells;
        std::ranges::stable_sort(cells, {}, rank);
        return cells;
    }

    void add_cells(const TileLayer& layer, const Context& own) {
        const TileSet& set = *layer.tile_set;
        if (!tile_art_.contains(&set)) tile_art_[&set] = read_tile_art(set, canvas_);
        const std::map<TileId, TileArt>& tiles = tile_art_[&set];
        const Transform& to_scene = layer.node->transform;
        const double y_sort_origin = (*layer.node)[layer.prefix + "y_sort_origin"].number();
        const std::size_t first = canvas_.sprites.size();
        for (const Cell& cell : in_drawing_order(layer, own.sorts_by_y)) {
            const auto found = tiles.find(cell.tile);
            if (found == tiles.end()) continue;
            const TileArt& tile = found->second;
            const Corner centre = set.grid.centre(cell.at);
            const Transform place = to_scene * Transform::shift(centre) * Transform::of(cell.flips);
            const double y = to_scene(Corner{0, centre.y + tile.y_sort_origin + y_sort_origin}).y;
            add_run(z_from(own.z, tile.z_index), std::isfinite(y) ? y : 0,
                    [&] { draw_tile(tile, set.tiles.at(cell.tile), place, own.tint * tile.tint); });
        }
        for (const Sprite& sprite : std::span(canvas_.sprites).subspan(first)) take_in(canvas_.bounds_of(sprite));
    }

    /// A tile with no image is shown by its collision.
    void draw_tile(const TileArt& art, const TileSet::Tile& tile, const Transform& place, const Tint& tint) {
        canvas_.draw(*art.texture, art.region, place * art.place, tint);
        if (!art.texture->path.empty()) return;
        for (const Shape& shape : tile.collision) canvas_.fill(place(shape), collision_colour);
    }

    static bool is_body(const Node& node) {
        return std::ranges::any_of(node.children, [](const Node* child) { return is_shape(*child); });
    }

    /// Its picture may be in it, be its parent, or be in a body that it is a part of.
    [[nodiscard]] bool has_picture(const Node& body) const {
        if (with_pictures_.contains(&body) || pictures_.contains(body.parent)) return true;
        for (const Node* above = body.parent; above != nullptr; above = above->parent) {
            const bool is_whole = above->type.ends_with("Body2D") || above->type == "Area2D";
            if (is_whole && with_pictures_.contains(above)) return true;
        }
        return false;
    }

    void put_in_order() {
        std::ranges::stable_sort(runs_, {}, &Run::z);
        std::vector<Sprite> sorted;
        sorted.reserve(canvas_.sprites.size());
        for (const Run& run : runs_) {
            for (std::size_t i = run.first; i < run.end; ++i) sorted.push_back(canvas_.sprites[i]);
        }
        canvas_.sprites = std::move(sorted);
    }

    const EditorLevel& level_;
    Transform from_tiles_;
    Box ground_;  ///< round the level's tiles, in pixels
    Box area_;
    Canvas canvas_;
    NodeArt node_art_;
    std::map<const Node*, std::vector<const TileLayer*>> layers_;
    std::map<const TileSet*, std::map<TileId, TileArt>> tile_art_;
    std::vector<Run> runs_;
    std::vector<const Node*> roots_;   ///< those that take nothing from a parent
    std::vector<const Node*> bodies_;  ///< and areas
    std::set<const Node*> left_out_;
    std::set<const Node*> pictures_;       ///< the nodes that drew something other than tiles
    std::set<const Node*> with_pictures_;  ///< those that drew anything, or whose children did
};

}  // namespace

std::shared_ptr<const Art> art_of(const SceneTree& tree, const std::vector<TileLayer>& layers, const EditorLevel& level,
                                  const Transform& from_tiles, const Loader& loader) {
    // A level is whole without a texture that cannot be read.
    Loader own{loader.project, loader.assets, loader.findings};
    return SceneArt(layers, level, from_tiles, own).make(tree);
}

}  // namespace mazekit::map::godot
