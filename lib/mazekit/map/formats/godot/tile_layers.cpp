#include "mazekit/map/formats/godot/tile_layers.hpp"

#include <fmt/format.h>

#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/map_file.hpp"

namespace mazekit::map::godot {
namespace {

class LayerReader {
public:
    LayerReader(SceneTree& tree, Loader& loader) : tree_(tree), loader_(loader) {}

    std::vector<TileLayer> read() {
        for (std::size_t done = 0; done < tree_.nodes.size();) {  // Scene tiles add to them.
            Node& node = tree_.nodes[done++];
            if (node.type == "TileMap") read_tile_map(node);
            if (node.type != "TileMapLayer") continue;
            add_layer(node, node["tile_map_data"],
                      {.name = node.name,
                       .is_enabled = node["enabled"].boolean(true),
                       .collides = node["collision_enabled"].boolean(true)});
        }
        return std::move(layers_);
    }

private:
    void read_tile_map(Node& node) {
        std::map<int, std::map<std::string_view, Value>> by_layer;
        for (const Section* section : node.sections) {
            for (auto [key, value] : section->entries) {
                if (const auto layer = take_index(key, "layer_")) by_layer[*layer][key] = value;
            }
        }
        if (node["tile_data"].is_set()) by_layer[0]["tile_data"] = node["tile_data"];
        for (auto& [number, own] : by_layer) {
            const std::string name = own["name"].text();
            add_layer(node, own["tile_data"],
                      {.name = name.empty() ? node.name : name,
                       .prefix = fmt::format("layer_{}/", number),
                       .is_enabled = own["enabled"].boolean(true)});
        }
    }

    void add_layer(Node& node, const Value& data, TileLayer layer) {
        if (!data.is_set()) return;
        layer.node = &node;
        layer.offset = data.spot().source == tree_.source() ? data.spot().offset : node.offset;
        layer.cells = read_cells(data);
        budget_.spend(data.spot(), layer.cells.size());
        layer.tile_set = layer.cells.empty() ? nullptr : tile_set_of(node, data);
        if (!layer.tile_set) return;
        const bool is_from_godot_3 = node.type == "TileMap" && node["format"].integer(2) < 2;
        if (is_from_godot_3) layer.cells = read_old_cells(data, layer.tile_set->old_sources);
        check_tiles(layer, data);
        if (node.is_backdrop) return;
        if (layer.is_enabled && !layer.tile_set->scenes.empty()) add_scene_tiles(node, layer);
        layers_.push_back(std::move(layer));
    }

    TileSetPtr tile_set_of(const Node& node, const Value& data) {
        const Value use = node["tile_set"];
        if (!use.is_set()) {
            cannot_know(data.spot(), "these tiles have no tile set");
            return nullptr;
        }
        const Section* resource = loader_.resource(use);
        if (resource == nullptr && loader_.is_whole)
            cannot_know(use.spot(), "this tile set is binary, and only text is read; save it as a .tres");
        const auto [known, is_new] = tile_sets_.try_emplace(resource);
        if (is_new) known->second = load_tile_set(use, loader_);
        return known->second;
    }

    /// Godot may well load such tiles, so it is a fault only where a legend has to tell what they are.
    void cannot_know(const Spot& spot, const std::string& why) const {
        if (loader_.has_legend()) throw BadMap(spot, why);
    }

    /// Reports each unknown tile once. The finding is the same for each scene that instances the layer.
    void check_tiles(const TileLayer& layer, const Value& data) const {
        std::set<TileId> seen;
        for (const Cell& cell : layer.cells) {
            if (!seen.insert(cell.tile).second) continue;
            const std::string problem = layer.tile_set->problem_with(cell.tile);
            if (problem.empty()) continue;
            const Spot spot = spot_in({.name = data.spot().source->path}, data.spot(), cell.at);
            loader_.findings.add(loader_.assets.legend->rule(rules::unknown_tile), spot, problem);
        }
    }

    void add_scene_tiles(Node& node, const TileLayer& layer) {
        for (const Cell& cell : layer.cells) {
            const auto scene = layer.tile_set->scenes.find(cell.tile);
            if (scene == layer.tile_set->scenes.end()) continue;
            const Transform to_cell = Transform::shift(layer.tile_set->grid.centre(cell.at));
            tree_.add_scene_tile(scene->second, node, to_cell * Transform::of(cell.flips));
        }
    }

    SceneTree& tree_;
    Loader& loader_;
    std::vector<TileLayer> layers_;
    std::map<const Section*, TileSetPtr> tile_sets_;
    TileBudget budget_;
};

}  // namespace

std::vector<TileLayer> read_tile_layers(SceneTree& tree, Loader& loader) { return LayerReader(tree, loader).read(); }

}  // namespace mazekit::map::godot
