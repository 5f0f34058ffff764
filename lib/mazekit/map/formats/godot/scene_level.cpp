#include "mazekit/map/formats/godot/scene_level.hpp"

#include <fmt/format.h>

#include <numbers>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/godot/frame.hpp"
#include "mazekit/map/formats/godot/palette.hpp"
#include "mazekit/map/formats/godot/scene_art.hpp"
#include "mazekit/map/formats/godot/things.hpp"
#include "mazekit/map/formats/godot/tracks.hpp"

namespace mazekit::map::godot {
namespace {

/// The tiles that something has been taken in on.
struct Extent {
    Corner first{INFINITY, INFINITY};
    Corner end{-INFINITY, -INFINITY};

    void take_in(const Box& box) {
        const Corner corner{std::floor(box.x), std::floor(box.y)};
        first = {std::min(first.x, corner.x), std::min(first.y, corner.y)};
        end = {std::max({end.x, corner.x + 1, std::ceil(box.x + box.width)}),
               std::max({end.y, corner.y + 1, std::ceil(box.y + box.height)})};
    }
    [[nodiscard]] Corner size() const { return {end.x - first.x, end.y - first.y}; }
};

class LevelMaker {
public:
    LevelMaker(const SceneTree& tree, const std::vector<TileLayer>& layers, Loader& loader)
        : tree_(tree), layers_(layers), loader_(loader), frame_(layers), things_(tree, loader) {
        level_.source = tree.source();
        level_.name = tree.source()->path;
        level_.top = {tree.source(), tree.nodes.front().offset};
        level_.project = loader.project.folder;
        frame_.describe(level_);
    }

    std::optional<EditorLevel> make() {
        if (loader_.assets.wants_things || loader_.assets.wants_art) add_things();
        const bool can_be_played = has_player_ && (has_ground_ || !tree_.unread.empty());
        if (layers_.empty() && !can_be_played) return std::nullopt;
        if (loader_.has_legend()) require_text_scenes();
        for (const TileLayer& layer : layers_) {
            if (const auto shift = frame_.shift_of(layer)) {
                extent_.take_in(bounds_of(layer, *shift));
            } else {
                add_cells_as_objects(layer);
            }
        }
        if (!set_size()) return std::nullopt;
        for (const TileLayer& layer : layers_) {
            if (const auto shift = frame_.shift_of(layer)) add_layer(layer, *shift);
        }
        stretch_boundaries();
        if (loader_.assets.wants_art) level_.art = art_of(tree_, layers_, level_, frame_.from_tiles(), loader_);
        return std::move(level_);
    }

private:
    void require_text_scenes() const {
        for (const Value& scene : tree_.unread) {
            const std::string& path = loader_.path_of(scene);
            if (has_extension(path, {".glb", ".gltf", ".blend", ".fbx", ".dae", ".obj"})) continue;  // a 3D model
            throw BadMap(
                scene.spot(),
                fmt::format("this level instances {}, and only text scenes are read; save it as a .tscn", quote(path)));
        }
    }

    /// False if the level is too large, and no legend needs it.
    bool set_size() {
        const Corner size = extent_.size();
        const bool is_near = std::abs(extent_.first.x) < 1e8 && std::abs(extent_.first.y) < 1e8;
        const bool fits = is_near && std::max(size.x, size.y) <= limits::level_side;
        if (!fits && !loader_.has_legend()) return false;
        if (!is_near)
            throw BadMap(level_.top, "the level is past the limit of 100,000,000 tiles from 0, 0", rules::too_large);
        require_size(level_.top, std::llround(std::min(size.x, 1e15)), std::llround(std::min(size.y, 1e15)));
        level_.origin = {static_cast<int>(extent_.first.x), static_cast<int>(extent_.first.y)};
        level_.width = static_cast<int>(size.x);
        level_.height = static_cast<int>(size.y);
        return true;
    }

    /// The legend's symbol for it, or null.
    [[nodiscard]] const Symbol* symbol_of(const Traits& traits, const Box& box) const {
        const auto values = [&](std::string_view name) { return level_.value_of(name, traits, box); };
        const std::vector<Symbol>& symbols = loader_.assets.legend->symbols;
        const auto found =
            std::ranges::find_if(symbols, [&](const Symbol& each) { return each.when && each.when->holds(values); });
        return found != symbols.end() ? &*found : nullptr;
    }

    void add_things() {
        const Tracks tracks(tree_, loader_);
        level_.properties = things_.traits_of(tree_.nodes.front()).properties;
        // For the instances that the legend has matched, and all that they brought: the instance's depth.
        std::map<const Node*, std::size_t> taken;
        for (const Node& node : tree_.nodes) {
            if (const auto above = taken.find(node.parent); above != taken.end() && node.depth > above->second) {
                taken[&node] = above->second;
            } else if (is_thing(node) && add_thing(node, tracks) && !node.scene.empty() && node.parent != nullptr) {
                taken[&node] = node.depth;
            }
        }
    }

    [[nodiscard]] bool is_thing(const Node& node) const {
        if (node.is_backdrop || is_shape(node) || node.is_tile_map()) return false;
        const bool has_shapes = std::ranges::any_of(node.children, [](const Node* child) { return is_shape(*child); });
        if (node.parent == nullptr) return has_shapes;
        if (loader_.has_legend()) return node.is_2d() || !node.scene.empty();
        return has_shapes || node.type == "Marker2D" || (node.is_2d() && !node.scene.empty());
    }

    /// Says whether the legend has a symbol for it.
    bool add_thing(const Node& node, const Tracks& tracks) {
        std::vector<const Node*> bodies = Things::bodies_of(node, false);
        NodeShapes own = shapes_of(bodies, 0, loader_);
        const auto traits = std::make_shared<Traits>(things_.traits_of(node));
        traits->collides = is_ground(node) && bodies.front() == &node && !own.shapes.empty();
        traits->is_one_way = traits->collides && own.is_one_way;

        EditorObject object{.traits = traits, .offset = node.offset, .id = node.path()};
        set_shapes(object, own.shapes.empty() ? std::vector{Shape{{node.transform.origin}}} : own.shapes,
                   node.transform);
        const Symbol* symbol = symbol_of(*traits, object.outline.shape.bounds());
        // Spikes hurt, and a door leads on, where their area is, and not where they are solid.
        constexpr Roles triggers{Role::hazard, Role::goal, Role::exit, Role::link, Role::spring, Role::ladder};
        if (symbol != nullptr && symbol->roles.has(triggers)) {
            bodies = Things::bodies_of(node, true);
            own = shapes_of(bodies, 0, loader_);
            if (!own.shapes.empty()) set_shapes(object, own.shapes, node.transform);
        }
        const Node& body = *bodies.front();
        const Box box = object.outline.shape.bounds();
        object.track = collect(tracks.of(body), [&](Corner step) { return frame_.step_in_tiles(step); });
        budget_.spend({level_.source, node.offset}, 4 * object.track.size() + object.id.size());
        const bool is_player = loader_.has_legend() ? symbol != nullptr && symbol->roles.has(Role::player)
                                                    : body.type == "CharacterBody2D";
        has_player_ |= is_player && node.parent != nullptr;
        has_ground_ |= is_ground(body) && !own.shapes.empty();
        if (symbol != nullptr || (!loader_.has_legend() && !own.shapes.empty())) {
            extent_.take_in(box);
            for (const Corner step : object.track)
                extent_.take_in({box.x + step.x, box.y + step.y, box.width, box.height});
        }
        if (own.is_endless) boundaries_.emplace_back(level_.objects.size(), bodies);
        level_.objects.push_back(std::move(object));
        return symbol != nullptr;
    }

    /// `shapes` are in the scene's pixels.
    void set_shapes(EditorObject& object, const std::vector<Shape>& shapes, const Transform& transform) {
        const Spot spot{level_.source, object.offset};
        object.collision = collect(shapes, [&](const Shape& shape) { return frame_.in_tiles(shape); });
        for (const Shape& shape : object.collision) {
            budget_.spend(spot, 4 * shape.corners.size());  // its memory, in tiles
            const auto is_near = [](Corner at) { return std::abs(at.x) + std::abs(at.y) < 1e9; };
            if (!std::ranges::all_of(shape.corners, is_near))
                throw BadMap(spot, "this node's shape is past the limit of 1,000,000,000 tiles from 0, 0",
                             rules::too_large);
        }
        object.outline.shape = frame_of(object.collision);
        if (object.collision.size() == 1 && object.collision.front().is_closed) {
            object.outline.shape = std::move(object.collision.front());
            object.collision.clear();
        }
        object.outline.flips.horizontal = transform.determinant() < 0;
        object.outline.rotation = std::atan2(-transform.y.x, transform.y.y) * 180 / std::numbers::pi;
    }

    /// A world boundary has no ends, so it crosses the level, whatever size that came to.
    void stretch_boundaries() {
        const double reach = std::hypot(level_.width * level_.tile_size.x, level_.height * level_.tile_size.y);
        for (const auto& [object, bodies] : boundaries_)
            set_shapes(level_.objects[object], shapes_of(bodies, reach, loader_).shapes, bodies.front()->transform);
    }

    /// For a layer whose tiles are of another size than the level's, or turned.
    void add_cells_as_objects(const TileLayer& layer) {
        Palette palette(layer);
        for (const Cell& cell : layer.cells) {
            const std::uint32_t number = palette.number_of(cell);
            const Transform to_scene = layer.node->transform * Transform::shift(layer.tile_set->grid.centre(cell.at));
            const Palette::Entry& entry = palette.entry(number);
            EditorObject object{.traits = entry.traits, .offset = layer.offset};
            const std::vector<Shape> shapes =
                collect(entry.shapes, [&](const Shape& shape) { return to_scene(shape); });
            const Box box = frame_.in_tiles(frame_of(shapes)).bounds();
            extent_.take_in(box);
            if (!entry.traits || !loader_.assets.wants_things) continue;
            if (loader_.has_legend() ? symbol_of(*entry.traits, box) == nullptr : !entry.traits->collides) continue;
            set_shapes(object, shapes, to_scene * Transform::of(cell.flips));
            require_object_count(level_.top, level_.objects.size() + 1);
            level_.objects.push_back(std::move(object));
        }
    }

    /// Each tile goes to the place whose centre it covers.
    static Corner whole_tiles(Corner shift) { return {std::ceil(shift.x - 0.5), std::ceil(shift.y - 0.5)}; }

    static Box bounds_of(const TileLayer& layer, Corner shift) {
        Extent own;
        for (const Cell& cell : layer.cells) {
            const Point tile = layer.tile_set->grid.tile_of(cell.at);
            own.take_in({tile.x + whole_tiles(shift).x, tile.y + whole_tiles(shift).y});
        }
        return {own.first.x, own.first.y, own.size().x, own.size().y};
    }

    void add_layer(const TileLayer& layer, Corner shift) {
        const Box box = bounds_of(layer, shift);
        const Corner whole = whole_tiles(shift);
        const auto width = static_cast<int>(box.width);
        const auto size = static_cast<std::size_t>(box.width * box.height);
        budget_.spend({level_.source, layer.offset}, size);
        Patch patch{{static_cast<int>(box.x), static_cast<int>(box.y)},
                    width,
                    {std::vector<std::uint32_t>(size), [offset = layer.offset](std::size_t) { return offset; }}};
        const auto palette = std::make_shared<Palette>(layer);
        const Point first{static_cast<int>(box.x - whole.x), static_cast<int>(box.y - whole.y)};
        for (const Cell& cell : layer.cells) {
            const Point tile = layer.tile_set->grid.tile_of(cell.at);
            patch.numbers.values[(tile.y - first.y) * width + tile.x - first.x] = palette->number_of(cell);
        }
        const Corner rest{shift.x - whole.x, shift.y - whole.y};
        level_.layers.push_back(
            {.name = layer.name,
             .patches = {std::move(patch)},
             .kind_of = [palette](std::uint32_t number) { return palette->kind_of(number); },
             .shapes_of = [palette, rest](std::uint32_t number) { return palette->in_tiles(number, rest); },
             .is_visible = layer.is_enabled && layer.node->is_visible});
    }

    const SceneTree& tree_;
    const std::vector<TileLayer>& layers_;
    Loader& loader_;
    Frame frame_;
    Things things_;
    EditorLevel level_;
    Extent extent_;
    TileBudget budget_;
    bool has_player_ = false;
    bool has_ground_ = false;
    /// The objects that have a world boundary, with their bodies.
    std::vector<std::pair<std::size_t, std::vector<const Node*>>> boundaries_;
};

}  // namespace

std::optional<EditorLevel> level_of(const SceneTree& tree, const std::vector<TileLayer>& layers, Loader& loader) {
    return LevelMaker(tree, layers, loader).make();
}

}  // namespace mazekit::map::godot
