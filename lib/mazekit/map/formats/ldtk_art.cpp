#include "mazekit/map/formats/ldtk_art.hpp"

#include <charconv>

#include "mazekit/core/paths.hpp"
#include "mazekit/map/formats/collage.hpp"
#include "mazekit/map/formats/tile_data.hpp"

namespace mazekit::map {
namespace {

class LdtkArtReader {
public:
    LdtkArtReader(const Document& project, const Document& file, const Json& level)
        : project_(project),
          file_(file),
          level_(level),
          area_{0, 0, level["pxWid"].number(), level["pxHei"].number()},
          collage_(file.at(level)) {
        for (const std::string_view kind : {"tilesets", "layers", "entities"}) {
            for (const Json& each : project.root["defs"][kind].items())
                definitions_[{kind, each["uid"].number()}] = each;
        }
    }

    std::shared_ptr<const Art> read(const Transform& from_tiles) {
        add_background();
        const Json::Array& layers = level_["layerInstances"].items();
        std::for_each(layers.rbegin(), layers.rend(), [&](const Json& layer) { add_layer(layer); });
        const Colour background = colour_of(level_["__bgColor"], 0x40465BFF);
        return collage_.finish({.area = area_, .background = background, .from_tiles = from_tiles});
    }

private:
    static constexpr Colour white = 0xFFFFFFFF;
    static constexpr Colour grey = 0x808080FF;

    /// Where a layer is, and how much of it shows.
    struct Look {
        Transform place;
        double opacity = 1;
    };

    static std::optional<std::uint32_t> hex_number(std::string_view text, std::size_t first, std::size_t digits) {
        if (text.size() < first + digits) return std::nullopt;
        std::uint32_t number = 0;
        const char* end = text.data() + first + digits;
        if (std::from_chars(text.data() + first, end, number, 16).ptr != end) return std::nullopt;
        return number;
    }

    /// From such as "#40465B".
    static Colour colour_of(const Json& written, Colour otherwise) {
        const auto number = hex_number(written.text(), 1, 6);
        return number ? *number << 8 | 0xFF : otherwise;
    }

    static Colour faded(Colour colour, double opacity) {
        const auto alpha = static_cast<Colour>(std::lround((colour & 0xFF) * std::clamp(opacity, 0.0, 1.0)));
        return (colour & 0xFFFFFF00) | alpha;
    }

    /// As an entity's outline is.
    static Colour paler(Colour colour) {
        for (const int shift : {8, 16, 24}) colour += (~colour >> shift & 0xFF) * 3 / 10 << shift;
        return colour;
    }

    /// Two numbers of a list, from its `first`.
    static Corner pair_in(const Json& list, std::size_t first = 0) {
        const Json::Array& items = list.items();
        return first + 1 < items.size() ? Corner{items[first].number(), items[first + 1].number()} : Corner();
    }

    static Box box_in(const Json& list) {
        const Corner corner = pair_in(list);
        const Corner size = pair_in(list, 2);
        return {corner.x, corner.y, size.x, size.y};
    }

    /// Null if the project has none.
    const Json& definition(std::string_view kind, const Json& uid) { return definitions_[{kind, uid.number(-1)}]; }

    /// Empty for an image that only LDtk can show: its own icons, or a file of Aseprite's.
    [[nodiscard]] std::string image_path(const Json& written) const {
        if (written.text().empty() || has_extension(written.text(), {".ase", ".aseprite"})) return "";
        return path_in(folder_of(project_.path()), written.text());
    }

    /// A project keeps each tile's average colour, as four hexadecimal digits with the opacity first.
    static Colour average_colour(const Json& tileset, const Json& id) {
        const auto first = static_cast<std::size_t>(4 * id.number());
        const auto digits = hex_number(tileset["cachedPixelData"]["averageColors"].text(), first, 4);
        if (!digits) return grey;
        return ((*digits & 0xF00) << 16 | (*digits & 0xF0) << 12 | (*digits & 0xF) << 8 | *digits >> 12) * 0x11;
    }

    void add_background() {
        const std::string path = image_path(level_["bgRelPath"]);
        const Json& position = level_["__bgPos"];
        if (path.empty() || position.is_null()) return;
        const Box part = box_in(position["cropRect"]);
        if (level_["bgPos"].text() == "Repeat") {
            const Corner start{std::floor(level_["bgPivotX"].number() * (area_.width - part.width)),
                               std::floor(level_["bgPivotY"].number() * (area_.height - part.height))};
            collage_.repeat(path, part, area_, start, {}, white);
            return;
        }
        const Transform scale = Transform::scale(pair_in(position["scale"]));
        collage_.add(path, part, Transform::shift(pair_in(position["topLeftPx"])) * scale, white);
    }

    void add_layer(const Json& layer) {
        if (layer["visible"] == Json(false)) return;
        const Look look{Transform::shift({layer["__pxTotalOffsetX"].number(), layer["__pxTotalOffsetY"].number()}),
                        layer["__opacity"].number(1)};
        const std::string& type = layer["__type"].text();
        const Json& tileset = definition("tilesets", layer["__tilesetDefUid"]);
        if (type == "Entities") {
            for (const Json& entity : layer["entityInstances"].items()) add_entity(entity, layer, look);
        } else if (type == "IntGrid" && (tileset.is_null() || layer["autoLayerTiles"].items().empty())) {
            add_values(layer, look);
        } else {
            add_tiles(layer[type == "Tiles" ? "gridTiles" : "autoLayerTiles"], layer, tileset, look);
        }
    }

    void add_values(const Json& layer, const Look& look) {
        std::map<double, Colour> colours;
        for (const Json& value : definition("layers", layer["layerDefUid"])["intGridValues"].items())
            colours.emplace(value["value"].number(colours.size() + 1.0), colour_of(value["color"], grey));
        const auto width = static_cast<std::size_t>(layer["__cWid"].number());
        const auto height = static_cast<std::size_t>(layer["__cHei"].number());
        const auto values = read_tile_numbers(file_, layer, layer["intGridCsv"], width * height).values;
        const double size = layer["__gridSize"].number();
        for (std::size_t y = 0; y < height; ++y) {
            const std::span row(values.data() + y * width, width);
            for (std::size_t x = 0, end = 0; x < width; x = end) {
                while (end < width && row[end] == row[x]) ++end;
                if (row[x] == 0) continue;
                const Colour colour = colours.contains(row[x]) ? colours.at(row[x]) : grey;
                collage_.fill({x * size, y * size, (end - x) * size, size}, look.place, faded(colour, look.opacity));
            }
        }
    }

    void add_tiles(const Json& tiles, const Json& layer, const Json& tileset, const Look& look) {
        const std::string path = image_path(tileset["relPath"]);
        const double cell = layer["__gridSize"].number();
        const double size = tileset["tileGridSize"].number(cell);
        // A tile of another size than its cell is placed by the layer's pivot.
        const Json& own = definition("layers", layer["layerDefUid"]);
        const Corner inset{own["tilePivotX"].number() * (cell - size), own["tilePivotY"].number() * (cell - size)};
        const Transform to_middle = Transform::shift({cell / 2, cell / 2});
        const Transform from_middle = Transform::shift({inset.x - cell / 2, inset.y - cell / 2});
        for (const Json& tile : tiles.items()) {
            const int flips = integer_at(file_, tile, "f", 0, 0);
            const Transform mirror = to_middle * Transform::of({(flips & 1) != 0, (flips & 2) != 0}) * from_middle;
            const Transform place = look.place * Transform::shift(pair_in(tile["px"])) * mirror;
            const double opacity = look.opacity * tile["a"].number(1);
            const Corner source = pair_in(tile["src"]);
            if (path.empty()) {
                collage_.fill({0, 0, size, size}, place, faded(average_colour(tileset, tile["t"]), opacity));
            } else {
                collage_.add(path, {source.x, source.y, size, size}, place, faded(white, opacity));
            }
        }
    }

    void add_entity(const Json& entity, const Json& layer, const Look& look) {
        const Json& own = definition("entities", entity["defUid"]);
        const double cell = layer["__gridSize"].number();
        const Box box{0, 0, entity["width"].number(cell), entity["height"].number(cell)};
        const Corner pivot = pair_in(entity["__pivot"]);
        const Corner at = pair_in(entity["px"]);
        const Transform place =
            look.place * Transform::shift({at.x - pivot.x * box.width, at.y - pivot.y * box.height});

        const Json& tile = entity["__tile"];
        const std::string path = image_path(definition("tilesets", tile["tilesetUid"])["relPath"]);
        const Colour colour = colour_of(entity["__smartColor"], colour_of(own["color"], grey));
        // Its box stands in for a tile that cannot be shown, however faint LDtk has it.
        const double least = !tile.is_null() && path.empty() ? 0.6 : 0;
        const Colour fill = faded(colour, look.opacity * std::max(least, own["fillOpacity"].number(1)));
        const Colour line = faded(paler(colour), look.opacity * std::max(least, own["lineOpacity"].number(1)));
        add_outline(tile.is_null() ? own["renderMode"].text() : "", box, place, own["hollow"].boolean() ? 0 : fill,
                    line);
        if (path.empty()) return;
        const Box part = tile.has("srcRect")
                             ? box_in(tile["srcRect"])
                             : Box{tile["x"].number(), tile["y"].number(), tile["w"].number(), tile["h"].number()};
        add_entity_tile(own, {path, part}, box, pivot, {place, look.opacity * own["tileOpacity"].number(1)});
    }

    void add_outline(const std::string& mode, const Box& box, const Transform& place, Colour fill, Colour line) {
        if (mode == "Cross") {
            collage_.stroke(place(Shape{{{0, 0}, {box.width, box.height}}, false}), 2, line);
            collage_.stroke(place(Shape{{{0, box.height}, {box.width, 0}}, false}), 2, line);
            return;
        }
        const Box within{0.5, 0.5, box.width - 1, box.height - 1};
        if (mode == "Ellipse") {
            collage_.fill(place(Shape::oval(box, false)), fill);
            collage_.stroke(place(Shape::oval(within, false)), 1, line);
            return;
        }
        collage_.fill(box, place, fill);
        for (const double y : {0.0, box.height - 1}) collage_.fill({0, y, box.width, 1}, place, line);
        for (const double x : {0.0, box.width - 1}) collage_.fill({x, 1, 1, box.height - 2}, place, line);
    }

    void add_entity_tile(const Json& own, const Cutout& tile, const Box& box, Corner pivot, const Look& look) {
        const std::string& mode = own["tileRenderMode"].text();
        const Colour tint = faded(white, look.opacity);
        Box part = tile.part;
        if (part.width <= 0 || part.height <= 0) return;
        if (mode == "Repeat") return collage_.repeat(tile.path, part, box, {}, look.place, tint);
        if (mode == "NineSlice") return add_nine_slices(own["nineSliceBorders"], tile, box, look);

        Corner scale{box.width / part.width, box.height / part.height};
        if (mode == "Cover") {
            scale.x = scale.y = std::max(scale.x, scale.y);
        } else if (mode.starts_with("FullSize")) {
            scale = {1, 1};
        } else if (mode != "Stretch") {
            scale.x = scale.y = std::min(scale.x, scale.y);
        }
        if (mode == "Cover" || mode == "FullSizeCropped") {
            const Corner kept{std::min(part.width, box.width / scale.x), std::min(part.height, box.height / scale.y)};
            part = {part.x + pivot.x * (part.width - kept.x), part.y + pivot.y * (part.height - kept.y), kept.x,
                    kept.y};
        }
        const Corner corner{pivot.x * (box.width - part.width * scale.x),
                            pivot.y * (box.height - part.height * scale.y)};
        collage_.add(tile.path, part, look.place * Transform::shift(corner) * Transform::scale(scale), tint);
    }

    /// `borders` go clockwise from the top.
    void add_nine_slices(const Json& borders, const Cutout& tile, const Box& box, const Look& look) {
        const auto [top, right, bottom, left] = box_in(borders);
        const auto cuts = [](double first, double last, double whole) {
            return std::array{0.0, first, whole - last, whole};
        };
        const auto slice = [](const std::array<double, 4>& xs, const std::array<double, 4>& ys, int x, int y) {
            return Box{xs[x], ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y]};
        };
        for (int i = 0; i < 9; ++i) {
            Box from = slice(cuts(left, right, tile.part.width), cuts(top, bottom, tile.part.height), i % 3, i / 3);
            from.x += tile.part.x;
            from.y += tile.part.y;
            const Box to = slice(cuts(left, right, box.width), cuts(top, bottom, box.height), i % 3, i / 3);
            collage_.repeat(tile.path, from, to, {to.x, to.y}, look.place, faded(white, look.opacity));
        }
    }

    const Document& project_;
    const Document& file_;
    const Json& level_;
    Box area_;
    Collage collage_;
    std::map<std::pair<std::string_view, double>, Json> definitions_;  ///< by kind and uid
};

}  // namespace

std::shared_ptr<const Art> read_ldtk_art(const Document& project, const Document& file, const Json& level,
                                         const Transform& from_tiles) {
    return LdtkArtReader(project, file, level).read(from_tiles);
}

}  // namespace mazekit::map
