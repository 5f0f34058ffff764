#include "mazekit/map/formats/tiled.hpp"

#include <fmt/format.h>

#include <cmath>
#include <unordered_set>

#include "mazekit/core/paths.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/formats.hpp"
#include "mazekit/map/formats/stacked_objects.hpp"
#include "mazekit/map/formats/tiled_art.hpp"
#include "mazekit/map/formats/tiled_exports.hpp"
#include "mazekit/map/formats/tiled_objects.hpp"
#include "mazekit/map/formats/tiled_world.hpp"
#include "mazekit/map/formats/tiled_xml.hpp"

namespace mazekit::map {
namespace {

/// The track of a platform that sets out from the first of a path's corners that it touches, or else from the first.
std::vector<Corner> track_along(const Shape& path, const Box& platform) {
    const std::vector<Corner>& corners = path.corners;
    auto start = std::ranges::find_if(corners, [&](Corner at) {
        return at.x >= platform.x && at.x <= platform.x + platform.width && at.y >= platform.y &&
               at.y <= platform.y + platform.height;
    });
    if (start == corners.end()) start = corners.begin();
    Shape track{{start, corners.end()}};
    if (path.is_closed) {
        track.corners.insert(track.corners.end(), corners.begin(), start + 1);
    } else if (start != corners.begin()) {
        track.corners.insert(track.corners.end(), corners.rbegin() + 1, corners.rend());
    }
    return track.moved({-start->x, -start->y}).corners;
}

std::string describe_unknown(std::uint32_t number, const Tilesets::Found& tile) {
    if (tile.entry == nullptr)
        return fmt::format("the tile number {} is in no tileset; erase it wherever it is used, or restore its tileset",
                           number);
    return fmt::format(
        "tile {} of the tileset {} lies outside its image, which holds {}; erase it wherever it is used, or restore "
        "the image",
        tile.id, quote(tile.entry->traits->tileset), counted(tile.tileset->count_in_image, "tile"));
}

class TiledReader {
public:
    TiledReader(const Document& map, const TiledContext& context)
        : map_(map),
          context_(context),
          grid_(map),
          properties_(context.properties_in(map)),
          is_infinite_(map.root["infinite"].boolean() || map.root["infinite"].number() != 0) {
        level_.source = map.source;
        level_.name = map.path();
        level_.top = map.at(map.root);
        level_.stagger = grid_.stagger;
        // An isometric map measures its objects in tile heights, both ways.
        level_.tile_size = grid_.orientation == "isometric" ? Corner{grid_.tile.y, grid_.tile.y} : grid_.tile;
        if (grid_.is_staggered())
            level_.tiling = grid_.orientation == "hexagonal" ? Tiling::hexagonal : Tiling::staggered;
    }

    /// Throws BadMap.
    std::optional<EditorLevel> read() {
        const Json& root = map_.root;
        if (!is_infinite_) {
            level_.width = integer_at(map_, root, "width", 1);
            level_.height = integer_at(map_, root, "height", 1);
            require_size(level_.top, level_.width, level_.height);
        }
        level_.properties = context_.classes.with_defaults(root["class"].text(), properties_.read(root));
        for (const Json& entry : list_at(map_, root, "tilesets")) is_whole_ &= tilesets_->add(map_, entry, context_);
        if (context_.assets.wants_art) art_.emplace(map_, grid_, *tilesets_, context_.assets);
        read_layers(root, {});
        if (art_) level_.art = art_->finish(is_infinite_);
        check_references();
        follow_tracks();
        if (is_infinite_) take_in_objects();
        place_in_worlds();
        return is_whole_ ? std::optional(std::move(level_)) : std::nullopt;
    }

private:
    void read_layers(const Json& group, const TiledLayer& outer) {
        for (const Json& layer : list_at(map_, group, "layers")) {
            const Corner offset =
                grid_.unskewed({number_at(map_, layer, "offsetx", 0), number_at(map_, layer, "offsety", 0)});
            const std::string& type = layer["type"].text();
            if (type != "group" && type != "tilelayer" && type != "objectgroup" && type != "imagelayer")
                throw BadMap(map_.at(layer), quote(type) + " is not one of Tiled's types of layer");
            const TiledLayer own{
                .name = layer["name"].text(),
                .class_name = layer["class"].text(),
                .properties = context_.classes.with_defaults(layer["class"].text(), properties_.read(layer)),
                .offset = {outer.offset.x + offset.x, outer.offset.y + offset.y},
                .is_visible = outer.is_visible && says_visible(layer, true)};
            context_.assets.check(map_.at(layer["image"]), layer["image"].text(), "image", context_.findings);
            if (art_) art_->open_layer(layer);
            if (type == "group") read_layers(layer, own);
            if (type == "tilelayer") read_tiles(layer, own);
            const Json::Array& objects = list_at(map_, layer, "objects");
            require_object_count(map_.at(layer), level_.objects.size() + objects.size());
            StackedObjects stacked("id");
            for (const Json& object : objects) add_object(object, own, stacked);
            if (art_) art_->close_layer();
        }
    }

    void read_tiles(const Json& layer, const TiledLayer& own) {
        // Each tile goes to the place whose centre it covers.
        const Corner shift = grid_.is_staggered() ? Corner() : grid_.to_tiles(own.offset);
        const auto whole = [](double tiles) { return static_cast<int>(std::clamp(std::ceil(tiles - 0.5), -1e8, 1e8)); };
        const auto kind_of = [tilesets = tilesets_](std::uint32_t number) {
            if ((number & tile_number_bits) == 0) return TileKind();
            const Tilesets::Found found = tilesets->find(number & tile_number_bits);
            return TileKind{found.entry != nullptr ? found.entry->traits.get() : nullptr, found.id, flips_of(number)};
        };
        const Corner rest{shift.x - whole(shift.x), shift.y - whole(shift.y)};
        const auto shapes_of = [tilesets = tilesets_, grid = grid_, rest](std::uint32_t number) {
            if (!grid.is_flat()) return std::vector{Shape::rectangle({rest.x, rest.y})};
            return collect(layer_tile_shapes(tilesets->find(number & tile_number_bits), flips_of(number), grid),
                           [&](const Shape& shape) { return shape.moved(rest); });
        };
        EditorLayer read{own.name, {}, kind_of, shapes_of, own.class_name, own.properties, own.is_visible};
        const bool has_chunks =
            layer.has("chunks") || (is_infinite_ && layer["data"].text().empty() && !layer["data"].is_array());
        for (const Json& part : has_chunks ? list_at(map_, layer, "chunks") : Json::Array{layer}) {
            const int width = integer_at(map_, part, "width", 1, level_.width),
                      height = integer_at(map_, part, "height", 1, level_.height);
            require_size(map_.at(part), width, height);
            const Point written{integer_at(map_, part, "x", INT32_MIN, 0), integer_at(map_, part, "y", INT32_MIN, 0)};
            const Point corner{written.x + whole(shift.x), written.y + whole(shift.y)};
            budget_.spend(map_.at(part), std::size_t(width) * height);
            read.patches.push_back(
                {corner, width, read_tile_numbers(map_, layer, part["data"], std::size_t(width) * height)});
            if (is_infinite_) take_in_tiles(map_.at(part), read.patches.back());
            check_tiles(read.patches.back());
            if (art_) art_->add_tiles(written, read.patches.back());
        }
        if (!read.patches.empty()) level_.layers.push_back(std::move(read));
    }

    /// Grows an infinite map round a rectangle.
    void take_in(const Spot& spot, Point corner, int width, int height) {
        if (!std::exchange(has_extent_, true)) level_.origin = corner;
        const Point first{std::min(corner.x, level_.origin.x), std::min(corner.y, level_.origin.y)};
        const std::int64_t across = std::int64_t{std::max(corner.x + width, level_.origin.x + level_.width)} - first.x;
        const std::int64_t down = std::int64_t{std::max(corner.y + height, level_.origin.y + level_.height)} - first.y;
        require_size(spot, across, down);
        level_.origin = first;
        level_.width = static_cast<int>(across);
        level_.height = static_cast<int>(down);
    }

    /// Tiled pads a chunk with empty tiles, which are no part of the map.
    void take_in_tiles(const Spot& spot, const Patch& patch) {
        const std::vector<std::uint32_t>& numbers = patch.numbers.values;
        const auto is_tile = [](std::uint32_t number) { return (number & tile_number_bits) != 0; };
        for (int y = 0; y < std::ssize(numbers) / patch.width; ++y) {
            const auto row = std::span(numbers).subspan(std::size_t(y) * patch.width, patch.width);
            const auto first = std::ranges::find_if(row, is_tile);
            if (first == row.end()) continue;
            const auto end = std::find_if(row.rbegin(), row.rend(), is_tile).base();
            take_in(spot, {patch.corner.x + static_cast<int>(first - row.begin()), patch.corner.y + y},
                    static_cast<int>(end - first), 1);
        }
    }

    void take_in_objects() {
        const auto whole = [](double tiles) { return static_cast<int>(std::clamp(tiles, -1e8, 1e8)); };
        for (const EditorObject& object : level_.objects) {
            const Box box = object.outline.shape.bounds();
            const Point first{whole(std::floor(box.x)), whole(std::floor(box.y))};
            take_in({map_.source, object.offset}, first, std::max(whole(std::ceil(box.x + box.width)) - first.x, 1),
                    std::max(whole(std::ceil(box.y + box.height)) - first.y, 1));
        }
    }

    /// Gives each object the first polyline or polygon that it refers to as its track.
    void follow_tracks() {
        for (const auto& [reference, referrer] : referrers_) {
            EditorObject& object = level_.objects[referrer];
            const auto path = paths_.find(properties_.references[reference].second.number(-1));
            if (path == paths_.end() || !object.track.empty()) continue;
            const Shape& shape = level_.objects[path->second].outline.shape;
            budget_.spend({map_.source, object.offset}, 8 * shape.corners.size());  // its memory, in tiles
            object.track = track_along(shape, object.outline.shape.bounds());
        }
    }

    void check_tiles(const Patch& patch) {
        const std::vector<std::uint32_t>& numbers = patch.numbers.values;
        const std::uint32_t last_sure = tilesets_->last_without_a_gap();
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const std::uint32_t number = numbers[i] & tile_number_bits;
            if (number <= last_sure || (i > 0 && numbers[i] == numbers[i - 1])) continue;
            const Tilesets::Found tile = tilesets_->find(number);
            if (tile.is_in_image()) continue;
            const Point at{patch.corner.x + static_cast<int>(i) % patch.width,
                           patch.corner.y + static_cast<int>(i) / patch.width};
            report_unknown(number, tile, at, [&] { return patch.numbers.offset_of(i); });
        }
    }

    /// Once for each number.
    template <class Offset>
    void report_unknown(std::uint32_t number, const Tilesets::Found& tile, Point at, Offset offset) {
        if (unknown_numbers_.size() > most_unknown || !unknown_numbers_.insert(number).second) return;
        context_.findings.add_lazily(context_.assets.legend->rule(rules::unknown_tile), map_.path(), [&] {
            return std::pair(spot_in(level_, {map_.source, offset()}, at), describe_unknown(number, tile));
        });
    }

    void add_object(const Json& written, const TiledLayer& layer, StackedObjects& stacked) {
        const std::size_t earlier_references = properties_.references.size();
        const std::optional<TiledObject> object = read_object(written, *tilesets_, properties_, context_);
        const int id = integer_at(map_, written, "id", 0, 0);
        const bool is_new_id = id == 0 || ids_.insert(id).second;
        is_whole_ &= object.has_value();
        if (!object) return;
        if (art_) art_->add_object(*object, written["opacity"].number(1));
        const std::size_t position = level_.objects.size();
        EditorObject& added = level_.objects.emplace_back(object->placed(grid_, layer.offset));
        added.traits = std::make_shared<Traits>(object->traits(layer, context_.classes));
        added.offset = written.offset();
        if (id != 0) added.id = std::to_string(id);
        if (id != 0 && object->fields["corners"].items().size() > 1) paths_.emplace(id, position);
        // Each object has a copy of its tile's shapes. A corner takes the memory of four tiles.
        for (const Shape& shape : added.collision) budget_.spend(map_.at(written), 4 * shape.corners.size());
        const Point at = added.outline.shape.middle();
        for (std::size_t i = earlier_references; i < properties_.references.size(); ++i) referrers_[i] = position;
        if (object->number != 0 && !object->tile.is_in_image())
            report_unknown(object->number, object->tile, at, [&] { return added.offset; });
        if (const auto message = stacked.add(written)) report(rules::stacked_objects, map_.at(written), at, *message);
        if (!is_new_id)
            report(rules::duplicate_id, map_.at(written), at,
                   fmt::format("another object has the id {} too; give this one a new id", id));
    }

    void check_references() {
        for (std::size_t i = 0; i < properties_.references.size(); ++i) {
            const auto& [name, value] = properties_.references[i];
            if (value.is_null() || value == Json(0) || ids_.contains(value.number(-1))) continue;
            const auto referrer = referrers_.find(i);
            report(rules::broken_reference, map_.at(value),
                   referrer == referrers_.end()
                       ? std::nullopt
                       : std::optional(level_.objects[referrer->second].outline.shape.middle()),
                   fmt::format("the property {} refers to object {}, which this map does not have", quote(name),
                               brief(value)));
        }
    }

    void report(const Rule& rule, const Spot& spot, std::optional<Point> at, std::string message) const {
        context_.findings.add(context_.assets.legend->rule(rule), spot_in(level_, spot, at), std::move(message));
    }

    void place_in_worlds() {
        const auto worlds = worlds_for(folder_of(map_.path()), context_.assets, context_.findings);
        if (worlds->empty() || grid_.is_staggered()) return;
        const std::string path = real_path(map_.path());
        for (const auto& world : *worlds) {
            const auto listed = world->maps.find(path);
            if (!world->is_read || (world->lacks_maps && listed != world->maps.end()))
                level_.broken_layout = world->path;
            if (listed == world->maps.end()) continue;
            // A world places an isometric map by the box round its diamond, whose top corner is tile 0, 0.
            const bool is_isometric = grid_.orientation == "isometric";
            const Corner position = grid_.unskewed(listed->second.position);
            const Corner first =
                grid_.to_tiles({position.x + (is_isometric ? level_.height * grid_.tile.x / 2 : 0), position.y});
            const auto pixels = [](double tiles, double size) { return std::round(tiles * size); };
            const Box area{pixels(first.x + level_.origin.x, grid_.tile.x),
                           pixels(first.y + level_.origin.y, grid_.tile.y), level_.width * grid_.tile.x,
                           level_.height * grid_.tile.y};
            const auto has_file = [world](const std::string& file) { return world->maps.contains(real_path(file)); };
            const std::string layout =
                fmt::format("{}\n{} {} {}", world->identity, grid_.orientation, grid_.skew.x, grid_.skew.y);
            level_.placements.push_back({layout, area, grid_.tile.x, grid_.tile.y, has_file});
        }
    }

    static constexpr std::size_t most_unknown = 10'000;

    const Document& map_;
    const TiledContext& context_;
    TiledGrid grid_;
    TiledProperties properties_;
    bool is_infinite_;
    bool has_extent_ = false;
    bool is_whole_ = true;
    EditorLevel level_;
    std::shared_ptr<Tilesets> tilesets_ = std::make_shared<Tilesets>();
    std::optional<TiledArt> art_;
    TileBudget budget_;
    std::unordered_set<double> ids_;
    std::unordered_set<std::uint32_t> unknown_numbers_;
    std::map<std::size_t, std::size_t> referrers_;  ///< by reference: which of the objects has it
    std::map<double, std::size_t> paths_;           ///< by id: the objects that are polylines or polygons
};

}  // namespace

std::optional<EditorLevel> read_tiled_map(const Document& map, const TiledContext& context) {
    return TiledReader(map, context).read();
}

bool read_tiled(const SourcePtr& source, Assets& assets, const TakeEditorLevel& take, Findings& findings) {
    const auto classes = TiledClasses::above(folder_of(source->path), assets, findings);
    const TiledContext context{assets, *classes, findings};
    if (has_extension(source->path, {".tsx", ".tsj"})) return load_tileset(source->path, context) != nullptr;
    if (has_extension(source->path, {".tx", ".tj"})) return load_template(source->path, context) != nullptr;

    std::optional<EditorLevel> level;
    try_reading(findings, [&] {
        const Document map = parse_tiled(source, "map");
        level = read_tiled_map(map, context);
        if (level) check_exports(map, *level, context);
    });
    if (!level) return false;
    take(std::move(*level));
    return true;
}

bool looks_like_tiled(std::string_view text) {
    const auto says = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
    return says("<map ") || (says("\"layers\"") && says("\"tilewidth\""));
}

}  // namespace mazekit::map
