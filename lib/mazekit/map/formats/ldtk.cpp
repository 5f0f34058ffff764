#include "mazekit/map/formats/formats.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/ldtk_art.hpp"
#include "mazekit/map/formats/ldtk_tileset.hpp"
#include "mazekit/map/formats/stacked_objects.hpp"

namespace mazekit::map {
namespace {

/// What a project defines, and what its levels must agree on.
struct LdtkProject {
    struct Reference {
        Spot spot;
        std::string field;
        std::string level;
        std::string entity;
    };

    const Document& document;
    Assets& assets;
    Findings& findings;
    std::map<double, LdtkTileset> tilesets;                       ///< by uid
    std::map<double, std::map<std::uint32_t, Traits>> int_grids;  ///< by layer's uid, and then by value
    std::set<std::string> entities;                               ///< their iids
    std::set<std::string> unread_levels;
    std::vector<Reference> references;
    std::set<std::string> level_ids;  ///< each with its key, and where it must be unique

    void read_definitions() {
        const Json& definitions = document.root["defs"];
        for (const Json& tileset : list_at(document, definitions, "tilesets")) {
            assets.check(document.at(tileset["relPath"]), tileset["relPath"].text(), "image", findings);
            const auto image = assets.image_size(path_in(folder_of(document.path()), tileset["relPath"].text()));
            tilesets[tileset["uid"].number()] = LdtkTileset(tileset, image);
        }
        for (const Json& layer : list_at(document, definitions, "layers")) {
            std::map<double, std::string> groups;  // by uid
            for (const Json& group : layer["intGridValuesGroups"].items())
                groups[group["uid"].number()] = group["identifier"].text();
            int position = 0;
            for (const Json& value : list_at(document, layer, "intGridValues")) {
                Traits& traits = int_grids[layer["uid"].number()][integer_at(document, value, "value", 0, ++position)];
                traits.class_name = value["identifier"].text();
                if (const std::string& group = groups[value["groupUid"].number()]; !group.empty())
                    traits.tags = {group};
            }
        }
    }

    void check_ids(const Json& level, const LevelInfo& info) {
        for (const std::string_view key : {"uid", "iid", "identifier"}) {
            const Json& id = level[key];
            const std::string scope = key == "identifier" ? info.chapter : "";
            if (id.is_null() || level_ids.insert(fmt::format("{} {} {}", key, to_text(id), scope)).second) continue;
            findings.add(assets.legend->rule(rules::duplicate_id), spot_in(info, document.at(id)),
                         fmt::format("another level has the {} {} too; give this one its own", key, brief(id)));
        }
    }

    void check_references() const {
        for (const auto& [spot, field, level, entity] : references) {
            if (entities.contains(entity) || unread_levels.contains(level)) continue;
            findings.add(assets.legend->rule(rules::broken_reference), spot,
                         fmt::format("the field {} refers to the entity {}, which the project does not have",
                                     quote(field), quote(entity)));
        }
    }
};

/// Whether some symbol could take a thing with those traits, wherever it is and whatever its size.
bool may_match(const Legend& legend, const Traits& traits) {
    const auto is_of_place = [](std::string_view name) {
        return contains(std::array{"x", "y", "width", "height", "level"}, name);
    };
    const auto value = [&](std::string_view name) { return is_of_place(name) ? Json() : value_of(name, traits, {}); };
    return std::ranges::any_of(legend.symbols, [&](const Symbol& symbol) {
        if (!symbol.when) return false;
        const Query& when = *symbol.when;
        return std::ranges::any_of(when.names(), is_of_place) ? when.decide(value) != false : when.holds(value);
    });
}

/// Adds what a thing has from its layer.
Traits in_layer(const Json& layer, Traits traits) {
    traits.layer = layer["__identifier"].text();
    traits.is_visible = layer["visible"] != Json(false);
    return traits;
}

Traits entity_traits(const Json& layer, const Json& entity, Json fields) {
    return in_layer(layer, {.class_name = entity["__identifier"].text(),
                            .properties = std::move(fields),
                            .tags = entity["__tags"].texts()});
}

class LdtkLevelReader {
public:
    /// `document` is the project, or the level's own file.
    LdtkLevelReader(LdtkProject& project, const Document& document, LevelInfo info)
        : project_(project), document_(document), level_{std::move(info)} {}

    /// Throws BadMap.
    EditorLevel read(const Json& level, const std::string& layout) {
        level_.source = document_.source;
        level_.top = document_.at(level);
        if (!level["layerInstances"].is_array()) throw BadMap(level_.top, "the level has no \"layerInstances\"");
        const Json::Array& layers = level["layerInstances"].items();
        tile_ = choose_tile_size(layers);
        size_ = {static_cast<double>(integer_at(document_, level, "pxWid", 1)),
                 static_cast<double>(integer_at(document_, level, "pxHei", 1))};
        level_.tile_size = {tile_, tile_};
        line_up_with(layers);
        require_size(level_.top, level_.width, level_.height);
        if (!layout.empty()) {
            const Box area{number_at(document_, level, "worldX"), number_at(document_, level, "worldY"), size_.x,
                           size_.y};
            level_.placements.push_back(
                {fmt::format("{}\n{}", layout, level["worldDepth"].number()), area, tile_, tile_});
        }
        level_.properties = read_fields(level, {tile_}, {});
        for (const Json& layer : layers) read_layer(layer);
        if (project_.assets.wants_art)
            level_.art = read_ldtk_art(project_.document, document_, level, {{tile_, 0}, {0, tile_}, shift_});
        return std::move(level_);
    }

private:
    /// A layer's grid, in pixels.
    struct LayerGrid {
        double size = 1;
        Corner offset;
    };

    /// The finest grid among the layers that the legend uses, or among them all if it uses none.
    [[nodiscard]] int choose_tile_size(const Json::Array& layers) const {
        if (layers.empty()) return integer_at(project_.document, project_.document.root, "defaultGridSize", 1, 16);
        std::multimap<int, const Json*> by_size;
        for (const Json& layer : layers) by_size.emplace(integer_at(document_, layer, "__gridSize", 1), &layer);
        const int finest = by_size.begin()->first;
        if (finest == by_size.rbegin()->first) return finest;
        const auto used = std::ranges::find_if(by_size, [&](const auto& each) { return is_used(*each.second); });
        return used != by_size.end() ? used->first : finest;
    }

    /// LDtk shifts the layers of a level that is resized leftwards or upwards by part of a cell. The level's tiles
    /// follow them, so that they have the numbers that LDtk shows. A strip at that edge is a tile if it is over half of
    /// one.
    void line_up_with(const Json::Array& layers) {
        const Json* chosen = nullptr;
        for (const Json& layer : layers) {
            if (layer["__gridSize"].number() != tile_) continue;
            if (chosen == nullptr || layer["__type"].text() == "IntGrid") chosen = &layer;
        }
        if (chosen != nullptr) shift_ = shift_of(*chosen);
        const auto first = [&](double shift) {
            return static_cast<int>(-std::copysign(std::ceil(std::abs(shift) / tile_ - 0.5), shift));
        };
        const auto count = [&](double pixels, int from) {
            return static_cast<int>(std::max(std::ceil(pixels / tile_) - from, 1.0));
        };
        level_.origin = {first(shift_.x), first(shift_.y)};
        level_.width = count(size_.x - shift_.x, level_.origin.x);
        level_.height = count(size_.y - shift_.y, level_.origin.y);
    }

    /// A layer's own offset in this level, without that of its definition.
    [[nodiscard]] Corner shift_of(const Json& layer) const {
        return {number_at(document_, layer, "pxOffsetX", 0), number_at(document_, layer, "pxOffsetY", 0)};
    }

    /// An IntGrid goes by the values that it can have, so that it counts in every level alike.
    [[nodiscard]] bool is_used(const Json& layer) const {
        const Legend& legend = *project_.assets.legend;
        const std::string& type = layer["__type"].text();
        if (type == "IntGrid") {
            const std::map<std::uint32_t, Traits>& defined = project_.int_grids[layer["layerDefUid"].number()];
            if (defined.empty()) return may_match(legend, in_layer(layer, {.tile = 1}));
            return std::ranges::any_of(
                defined, [&](const auto& value) { return may_match(legend, value_traits(layer, value.first)); });
        }
        std::set<int> met;
        const auto is_used_tile = [&](const Json& tile) {
            const int id = integer_at(document_, tile, "t", 0);
            return met.insert(id).second && may_match(legend, tile_traits(layer, id));
        };
        const auto is_used_entity = [&](const Json& entity) {
            ObjectBuilder fields;
            for (const Json& field : entity["fieldInstances"].items())
                fields[field["__identifier"].text()] = field["__value"];
            return may_match(legend, entity_traits(layer, entity, fields.take()));
        };
        return std::ranges::any_of(layer[type == "Tiles" ? "gridTiles" : "autoLayerTiles"].items(), is_used_tile) ||
               std::ranges::any_of(layer["entityInstances"].items(), is_used_entity);
    }

    [[nodiscard]] const LdtkTileset& tileset_of(const Json& layer) const {
        return project_.tilesets[layer["__tilesetDefUid"].number(-1)];
    }

    [[nodiscard]] Traits tile_traits(const Json& layer, int id) const {
        return in_layer(layer, tileset_of(layer).traits_of(id));
    }

    [[nodiscard]] Traits value_traits(const Json& layer, std::uint32_t value) const {
        const std::map<std::uint32_t, Traits>& defined = project_.int_grids[layer["layerDefUid"].number()];
        Traits traits = defined.contains(value) ? defined.at(value) : Traits();
        traits.tile = value;
        return in_layer(layer, std::move(traits));
    }

    void read_layer(const Json& layer) {
        const LayerGrid grid{layer["__gridSize"].number(),
                             {number_at(document_, layer, "__pxTotalOffsetX", 0) - shift_.x,
                              number_at(document_, layer, "__pxTotalOffsetY", 0) - shift_.y}};
        const std::string& type = layer["__type"].text();
        const Json::Array& tiles = list_at(document_, layer, type == "Tiles" ? "gridTiles" : "autoLayerTiles");
        // The tiles that rules paint over an IntGrid are only its look, and may spill onto its empty cells.
        if (type == "IntGrid") read_int_grid(layer, grid);
        if (type == "Tiles" || type == "AutoLayer") read_tiles(layer, tiles, grid);
        check_tiles(tileset_of(layer), tiles, grid);
        StackedObjects stacked("iid");
        for (const Json& entity : list_at(document_, layer, "entityInstances")) {
            add_entity(entity, layer, grid);
            if (const auto message = stacked.add(entity))
                report(rules::stacked_objects, entity.offset(), level_.objects.back().outline.shape, *message);
        }
    }

    [[nodiscard]] Shape rectangle(const LayerGrid& grid, const Box& pixels) const {
        return Shape::rectangle({(pixels.x + grid.offset.x) / tile_, (pixels.y + grid.offset.y) / tile_,
                                 pixels.width / tile_, pixels.height / tile_});
    }

    [[nodiscard]] Corner position_of(const Json& holder) const {
        const Json::Array& pair = holder["px"].items();
        if (pair.size() != 2 || std::abs(pair[0].number(2e9)) > 1e9 || std::abs(pair[1].number(2e9)) > 1e9)
            throw BadMap(document_.at(holder), "\"px\" must be two numbers, within the limit of 1,000,000,000");
        return {pair[0].number(), pair[1].number()};
    }

    void add(EditorObject object) {
        require_object_count({document_.source, object.offset}, level_.objects.size() + 1);
        level_.objects.push_back(std::move(object));
    }

    void read_int_grid(const Json& layer, const LayerGrid& grid) {
        if (!layer.has("intGridCsv"))
            throw BadMap(document_.at(layer),
                         "the layer has no \"intGridCsv\"; save the project with LDtk 0.9 or later");
        const int width = integer_at(document_, layer, "__cWid", 1), height = integer_at(document_, layer, "__cHei", 1);
        const auto fits = [&](int cells, double pixels, double shift) {
            return cells == std::ceil((pixels - shift) / grid.size) || cells == std::ceil(pixels / grid.size);
        };
        const Corner shift = shift_of(layer);
        if (!fits(width, size_.x, shift.x) || !fits(height, size_.y, shift.y))
            throw BadMap(document_.at(layer),
                         fmt::format("the layer is {} by {} cells, which is not the size of its level", width, height));
        budget_.spend(document_.at(layer), std::size_t(width) * height);
        TileNumbers numbers = read_tile_numbers(document_, layer, layer["intGridCsv"], std::size_t(width) * height);

        const std::string& name = layer["__identifier"].text();
        const std::map<std::uint32_t, Traits>& defined = project_.int_grids[layer["layerDefUid"].number()];
        auto kinds = std::make_shared<std::map<std::uint32_t, TraitsPtr>>();
        const auto cell = [&](int i) {
            return rectangle(grid,
                             {i % width * grid.size, std::floor(1.0 * i / width) * grid.size, grid.size, grid.size});
        };
        for (int i = 0; i < width * height; ++i) {
            const std::uint32_t value = numbers.values[i];
            if (value == 0 || (grid.size == tile_ && i > 0 && value == numbers.values[i - 1])) continue;
            const bool is_known = defined.contains(value) || defined.empty();
            if (!is_known && kinds->size() > defined.size() + Findings::most_shown) continue;
            TraitsPtr& kind = (*kinds)[value];
            if (!kind && !is_known)
                report(rules::unknown_tile, numbers.offset_of(i), cell(i),
                       fmt::format("the layer {} has no value {}", quote(name), value));
            if (!kind) kind = std::make_shared<Traits>(value_traits(layer, value));
            if (grid.size > tile_) add({kind, {cell(i)}, layer.offset()});
        }
        if (grid.size != tile_) return;
        const auto whole = [&](double pixels) { return static_cast<int>(std::ceil(pixels / tile_ - 0.5)); };
        EditorLayer& added = level_.layers.emplace_back(
            EditorLayer{name, {}, [kinds](std::uint32_t value) {
                            return TileKind{kinds->contains(value) ? kinds->at(value).get() : nullptr, value};
                        }});
        added.is_visible = in_layer(layer, {}).is_visible;
        const Box first_cell{grid.offset.x / tile_ - whole(grid.offset.x),
                             grid.offset.y / tile_ - whole(grid.offset.y)};
        added.shapes_of = [first_cell](std::uint32_t) { return std::vector{Shape::rectangle(first_cell)}; };
        added.patches.push_back({{whole(grid.offset.x), whole(grid.offset.y)}, width, std::move(numbers)});
    }

    [[nodiscard]] Shape tile_shape(const Json& tile, const LayerGrid& grid) const {
        const Corner at = position_of(tile);
        return rectangle(grid, {at.x, at.y, grid.size, grid.size});
    }

    /// Once for each of a layer's tiles that is unknown.
    void check_tiles(const LdtkTileset& tileset, const Json::Array& tiles, const LayerGrid& grid) const {
        std::set<int> met;
        for (const Json& tile : tiles) {
            const int id = integer_at(document_, tile, "t", 0);
            if (!met.insert(id).second) continue;
            if (const auto problem = tileset.problem_with(id))
                report(rules::unknown_tile, tile.offset(), tile_shape(tile, grid), *problem);
        }
    }

    void read_tiles(const Json& layer, const Json::Array& tiles, const LayerGrid& grid) {
        std::map<int, TraitsPtr> kinds;
        for (const Json& tile : tiles) {
            const int id = integer_at(document_, tile, "t", 0);
            TraitsPtr& kind = kinds[id];
            if (!kind) kind = std::make_shared<Traits>(tile_traits(layer, id));
            const int flips = integer_at(document_, tile, "f", 0, 0);
            add({kind, {tile_shape(tile, grid), {(flips & 1) != 0, (flips & 2) != 0}}, tile.offset()});
        }
    }

    void add_entity(const Json& entity, const Json& layer, const LayerGrid& grid) {
        const Corner at = position_of(entity);
        const double width = number_at(document_, entity, "width", grid.size),
                     height = number_at(document_, entity, "height", grid.size);
        const Json::Array& pivot = entity["__pivot"].items();
        const auto share = [&](std::size_t axis) {
            return axis < pivot.size() ? std::clamp(pivot[axis].number(), -1e3, 1e3) : 0;
        };
        Shape shape = rectangle(grid, {at.x - share(0) * width, at.y - share(1) * height, width, height});
        const std::string& id = entity["iid"].text();
        if (!project_.entities.insert(id).second && !id.empty())
            report(rules::duplicate_id, entity.offset(), shape,
                   fmt::format("another entity has the iid {} too; make this one anew", quote(id)));
        const Traits traits = entity_traits(layer, entity, read_fields(entity, grid, shape.middle()));
        // A pivot on an entity's right or bottom edge belongs to the cell before that edge.
        const auto cell = [&](double pixels, double anchor) {
            return std::floor((pixels - (anchor == 1 ? 1 : 0)) / grid.size);
        };
        add({.traits = std::make_shared<Traits>(traits),
             .outline = {std::move(shape), {}, {share(0), share(1)}},
             .offset = entity.offset(),
             .id = id,
             .track = track_of(traits.properties, {cell(at.x, share(0)), cell(at.y, share(1))}, grid)});
    }

    /// From a cell through those of the first field that is a point, or a list of them.
    [[nodiscard]] std::vector<Corner> track_of(const Json& fields, Corner from, const LayerGrid& grid) const {
        std::vector<Corner> track{Corner()};
        const auto add_point = [&](const Json& point) {
            if (!point.has("cx")) return;
            const Corner to{(point["cx"].number() - from.x) * grid.size / tile_,
                            (point["cy"].number() - from.y) * grid.size / tile_};
            if (to != track.back()) track.push_back(to);
        };
        for (const auto& [name, value] : fields.members()) {
            add_point(value);
            std::ranges::for_each(value.items(), add_point);
            if (track.size() > 1) return track;
        }
        return {};
    }

    Json read_fields(const Json& holder, const LayerGrid& grid, std::optional<Point> at) {
        ObjectBuilder fields;
        for (const Json& field : list_at(document_, holder, "fieldInstances")) {
            const std::string& name = field["__identifier"].text();
            const auto read_one = [&](const Json& value) -> Json {
                if (field["__type"].text().find("FilePath") != std::string::npos) {
                    // It is written from the project's folder, whichever file it is in.
                    project_.assets.check(spot_in(level_, document_.at(value), at), folder_of(project_.document.path()),
                                          value.text(), name + " file", project_.findings);
                } else if (value.has("cx")) {
                    const Point tile = rectangle(grid, {value["cx"].number() * grid.size,
                                                        value["cy"].number() * grid.size, tile_, tile_})
                                           .middle();
                    return Json(value).set("x", tile.x).set("y", tile.y);
                } else if (value.has("entityIid")) {
                    const std::string &level = value["levelIid"].text(), &entity = value["entityIid"].text();
                    project_.references.push_back({spot_in(level_, document_.at(value), at), name, level, entity});
                    return level + '/' + entity;
                }
                return value;
            };
            const Json& value = field["__value"];
            fields[name] = value.is_array() ? Json::array_of(value.items(), read_one) : read_one(value);
        }
        return fields.take();
    }

    void report(const Rule& rule, std::size_t offset, const Shape& shape, std::string message) const {
        project_.findings.add(project_.assets.legend->rule(rule),
                              spot_in(level_, {document_.source, offset}, shape.middle()), std::move(message));
    }

    LdtkProject& project_;
    const Document& document_;
    EditorLevel level_;
    double tile_ = 1;  ///< in pixels
    Corner size_;      ///< the level's, in pixels
    Corner shift_;     ///< of the tile 0, 0 from the level's corner, in pixels
    TileBudget budget_;
};

/// Nothing, with findings, if it is in a file of its own that is not there. Throws BadMap.
std::optional<EditorLevel> read_ldtk_level(LdtkProject& project, const Json& level, const LevelInfo& info,
                                           const std::string& layout) {
    const Document& document = project.document;
    project.assets.check(spot_in(info, document.at(level["bgRelPath"])), level["bgRelPath"].text(), "image",
                         project.findings);
    const Json& written = level["externalRelPath"];
    if (written.text().empty() || level["layerInstances"].is_array())
        return LdtkLevelReader(project, document, info).read(level, layout);
    const auto path =
        project.assets.find(spot_in(info, document.at(written)), written.text(), "level file", project.findings);
    const SourcePtr source = path ? read_source(*path, project.findings) : nullptr;
    if (!source) return std::nullopt;
    const Document own = parse_map_json(source);
    return LdtkLevelReader(project, own, info).read(own.root, layout);
}

}  // namespace

bool read_ldtk(const SourcePtr& source, Assets& assets, const TakeEditorLevel& take, Findings& findings) {
    bool is_whole = true;
    const auto read = [&] {
        const Document document = parse_map_json(source);
        if (!document.root.has("levels") && !document.root.has("worlds"))
            throw BadMap({source}, document.root.has("layerInstances")
                                       ? "this is one level of a project, and no *.ldtk is beside its folder"
                                       : "this is not an LDtk project: it has no \"levels\"");
        LdtkProject project{document, assets, findings};
        project.read_definitions();
        Json::Array worlds = list_at(document, document.root, "worlds");
        worlds.insert(worlds.begin(), document.root);
        std::size_t number = 0;
        for (const Json& world : worlds) {
            const std::string chapter = fmt::format("{}\n{}", source->path, &world - worlds.data());
            const bool is_laid_out =
                world["worldLayout"].text() == "Free" || world["worldLayout"].text() == "GridVania";
            for (const Json& level : list_at(document, world, "levels")) {
                LevelInfo info{.source = source,
                               .identifier = level["identifier"].text(),
                               .iid = level["iid"].text(),
                               .chapter = chapter,
                               .number = ++number};
                if (info.identifier.empty()) info.identifier = std::to_string(number);
                info.name = source->path + '#' + info.identifier;
                project.check_ids(level, info);
                std::optional<EditorLevel> whole;
                try_reading(findings,
                            [&] { whole = read_ldtk_level(project, level, info, is_laid_out ? chapter : ""); });
                is_whole &= whole.has_value();
                if (!whole) project.unread_levels.insert(info.iid);
                if (whole) take(std::move(*whole));
            }
        }
        project.check_references();
    };
    return try_reading(findings, read) && is_whole;
}

bool looks_like_ldtk(std::string_view text) {
    return text.find("\"jsonVersion\"") != std::string_view::npos ||
           text.find("LDtk Project JSON") != std::string_view::npos;
}

std::string ldtk_project_of(const std::string& path) {
    if (!has_extension(path, {".ldtkl"})) return {};
    const std::string folder = folder_of(path);
    const std::string project = path_in(path_in(folder, ".."), std::string(name_of(real_path(folder))) + ".ldtk");
    return path_exists(project) ? project : "";
}

bool is_ldtk_backup(const std::string& path) {
    const std::string folder = folder_of(path);
    const auto is_dated = [](const std::string& each) {
        return matches_glob("*_[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]_[0-2][0-9]-*", each);
    };
    const std::string project_folder = has_extension(path, {".ldtk"}) ? folder : folder_of(folder);
    return is_dated(project_folder) || name_of(project_folder) == "backups" || stem_of(path).ends_with(".backup");
}

}  // namespace mazekit::map
