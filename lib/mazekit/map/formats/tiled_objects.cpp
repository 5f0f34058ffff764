#include "mazekit/map/formats/tiled_objects.hpp"

#include <cmath>
#include <numbers>
#include <ranges>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/map/formats/tiled_xml.hpp"

namespace mazekit::map {
namespace {

constexpr std::array<std::string_view, 5> shape_keys{"polygon", "polyline", "ellipse", "capsule", "point"};

/// Lays what an object's own element says over what it has inherited.
void add_own(TiledObject& object, const Json& own, const Tilesets& tilesets, TiledProperties& properties) {
    const Document& document = properties.document;
    for (const std::string_view key : {"x", "y", "width", "height", "rotation"}) {
        if (own.has(key)) object.fields.set(key, number_at(document, own, key));
    }
    if (!own["name"].text().empty()) object.fields.set("name", own["name"]);
    if (!class_of(own).empty()) object.fields.set("class", class_of(own));
    for (const std::string_view key : shape_keys) {
        const bool is_named = own["shape"].text() == key;  // as in Lua
        if (!is_named && !own[key].boolean() && own[key].items().empty()) continue;
        for (const Json& corner : own[key].items())
            static_cast<void>(number_at(document, corner, "x") + number_at(document, corner, "y"));
        object.fields.set("shape", key).set("corners", own[key]);
    }
    if (const double number = own["gid"].number(own.has("gid") ? -1 : 0); number != 0) {
        if (number < 0 || number > UINT32_MAX)
            throw BadMap(document.at(own), brief(own["gid"]) + " is not a tile's number");
        object.has_tile = true;
        object.number = static_cast<std::uint32_t>(number) & tile_number_bits;
        object.flips = flips_of(static_cast<std::uint32_t>(number));
        object.tile = tilesets.find(object.number);
    }
    object.is_visible = says_visible(own, object.is_visible);
    object.properties = overlay(object.properties, properties.read(own));
}

/// It keeps its tilesets, which the object points into.
struct Template {
    TiledObject object;
    std::vector<Tilesets> tilesets;
};

std::shared_ptr<const TiledObject> read_template(const std::string& path, const TiledContext& context) {
    std::vector<Document> chain;
    for (std::optional<std::string> next = path;;) {
        const SourcePtr source = next ? read_source(*next, context.findings) : nullptr;
        if (!source) return nullptr;
        const Document& document = chain.emplace_back(parse_tiled(source, "template"));
        const Json& object = document.root["object"];
        if (!object.is_object()) throw BadMap(document.at(document.root), "the template has no object");
        if (object["template"].text().empty()) break;
        next = context.assets.find(document.at(object), object["template"].text(), "template", context.findings);
        if (next && contains(chain, *next, &Document::path))
            throw BadMap(document.at(object), "this template comes round to use itself");
        if (chain.size() == limits::template_chain)
            throw BadMap(document.at(object), "templates use one another past the limit of 16 deep", rules::too_large);
    }
    const auto made = std::make_shared<Template>();
    for (const auto& document : chain | std::views::reverse) {
        Tilesets& tilesets = made->tilesets.emplace_back();
        if (document.root.has("tileset") && !tilesets.add(document, document.root["tileset"], context)) return nullptr;
        TiledProperties properties = context.properties_in(document);
        add_own(made->object, document.root["object"], tilesets, properties);
    }
    return {made, &made->object};
}

/// Which point of a tile object's image is at its position, from 0 to 1 each way.
Corner anchor_of(const TiledObject& object, const TiledGrid& grid) {
    std::string_view alignment = object.tile.tileset != nullptr ? std::string_view(object.tile.tileset->alignment) : "";
    const bool is_isometric = grid.orientation == "isometric";
    if (alignment.empty() || alignment == "unspecified") alignment = is_isometric ? "bottom" : "bottomleft";
    Corner anchor{0.5, 0.5};
    if (alignment.ends_with("left")) anchor.x = 0;
    if (alignment.ends_with("right")) anchor.x = 1;
    if (alignment.starts_with("top")) anchor.y = 0;
    if (alignment.starts_with("bottom")) anchor.y = 1;
    return anchor;
}

/// A tile's picture, where Tiled draws it to fill a frame. All is in pixels.
class Picture {
public:
    /// The frame's `anchor` is at 0, 0. A side of it that is 0 is the picture's own.
    Picture(const Tilesets::Found& tile, Flips flips, Corner frame, Corner anchor, const TiledGrid& grid)
        : entry_(tile.entry), flips_(flips), size_(entry_ != nullptr ? entry_->size : Corner()) {
        if (size_.x <= 0 || size_.y <= 0) size_ = grid.tile;
        frame = {frame.x == 0 ? size_.x : frame.x, frame.y == 0 ? size_.y : frame.y};
        scale_ = {frame.x / size_.x, frame.y / size_.y};
        if (tile.tileset != nullptr && tile.tileset->keeps_aspect) scale_.x = scale_.y = std::min(scale_.x, scale_.y);
        const Corner offset = tile.tileset != nullptr ? tile.tileset->offset : Corner();
        // With its sides swapped, a frame keeps its bottom left corner.
        const double swap = flips.diagonal ? (frame.y - frame.x) / 2 : 0;
        centre_ = {(0.5 - anchor.x) * frame.x + offset.x * scale_.x + swap,
                   (0.5 - anchor.y) * frame.y + offset.y * scale_.y + swap};
    }

    [[nodiscard]] Box box() const { return place(Shape::rectangle({0, 0, size_.x, size_.y})).bounds(); }

    [[nodiscard]] std::vector<Shape> collision() const {
        if (entry_ == nullptr) return {};
        return collect(entry_->collision, [&](const Shape& shape) { return place(shape); });
    }

    /// What place() does, with a further turn about the picture's centre.
    [[nodiscard]] Transform transform(const Transform& turn = {}) const {
        const Transform centred = Transform::scale(scale_) * Transform::shift({-size_.x / 2, -size_.y / 2});
        return Transform::shift(centre_) * turn * Transform::of(flips_) * centred;
    }

private:
    [[nodiscard]] Shape place(Shape shape) const {
        for (Corner& corner : shape.corners) {
            corner = {(corner.x - size_.x / 2) * scale_.x, (corner.y - size_.y / 2) * scale_.y};
            if (flips_.diagonal) std::swap(corner.x, corner.y);
            if (flips_.horizontal) corner.x = -corner.x;
            if (flips_.vertical) corner.y = -corner.y;
        }
        return shape.moved(centre_);
    }

    const Tileset::Entry* entry_;
    Flips flips_;
    Corner size_;
    Corner scale_;
    Corner centre_;
};

/// On the screen, from the object's position and before it is rotated.
Shape image_shape(const Box& image, const TiledGrid& grid) {
    const Corner size{image.width, image.height};
    if (grid.orientation != "isometric") return Shape::rectangle(image);
    // The image stands upright, on a diamond that is as wide as it is.
    const double middle = image.x + size.x / 2, foot = image.y + size.y, depth = size.x * grid.tile.y / grid.tile.x;
    return {
        {{middle, foot}, {image.x, foot - depth / 2}, {middle, foot - depth}, {image.x + size.x, foot - depth / 2}}};
}

/// For an object with no tile: as it is written, from its position and before it is rotated.
Shape plain_shape(const Json& fields) {
    const std::string& kind = fields["shape"].text();
    const Box box = kind == "point" ? Box{0, 0, 0, 0} : Box{0, 0, fields["width"].number(), fields["height"].number()};
    Shape shape = kind == "ellipse" || kind == "capsule" ? Shape::oval(box, kind == "capsule") : Shape::rectangle(box);
    if (const Json::Array& corners = fields["corners"].items(); !corners.empty())
        shape = {collect(corners, [](const Json& at) { return Corner{at["x"].number(), at["y"].number()}; }),
                 kind == "polygon"};
    return shape;
}

/// Clockwise about 0, 0.
Shape rotated(Shape shape, double degrees) {
    const double angle = degrees * std::numbers::pi / 180, cosine = std::cos(angle), sine = std::sin(angle);
    for (Corner& corner : shape.corners)
        corner = {corner.x * cosine - corner.y * sine, corner.x * sine + corner.y * cosine};
    return shape;
}

/// The same as a transform, which is exact for quarter turns.
Transform turn_by(double degrees) {
    Corner step = rotated({{{1, 0}}}, degrees).corners[0];
    if (std::fmod(degrees, 90) == 0) step = {std::round(step.x), std::round(step.y)};
    return {step, {-step.y, step.x}};
}

Shape in_tiles(Shape on_screen, const TiledGrid& grid) {
    // Rounding keeps a corner that is on a line of the grid exactly there, on every machine.
    const auto rounded = [](double tiles) { return std::isfinite(tiles) ? std::round(tiles * 0x1p20) / 0x1p20 : 0; };
    for (Corner& corner : on_screen.corners)
        corner = {rounded(grid.to_tiles(corner).x), rounded(grid.to_tiles(corner).y)};
    return on_screen;
}

}  // namespace

TiledGrid::TiledGrid(const Document& map)
    : orientation(map.root.has("orientation") ? map.root["orientation"].text() : "orthogonal"),
      tile{static_cast<double>(integer_at(map, map.root, "tilewidth", 1)),
           static_cast<double>(integer_at(map, map.root, "tileheight", 1))},
      stagger{map.root["staggeraxis"].text() == "x", map.root["staggerindex"].text() == "even"},
      side_(orientation == "hexagonal" ? integer_at(map, map.root, "hexsidelength", 0, 0) : 0) {
    if (orientation == "oblique") skew = {number_at(map, map.root, "skewx", 0), number_at(map, map.root, "skewy", 0)};
    if (!is_staggered() && orientation != "orthogonal" && orientation != "isometric" && orientation != "oblique")
        throw BadMap(map.at(map.root), quote(orientation) + " is not one of Tiled's orientations");
}

Corner TiledGrid::to_screen(Corner position) const {
    if (orientation != "isometric") return position;
    return {(position.x - position.y) * tile.x / tile.y / 2, (position.x + position.y) / 2};
}

Corner TiledGrid::to_tiles(Corner screen) const {
    if (orientation == "isometric")
        return {screen.y / tile.y + screen.x / tile.x, screen.y / tile.y - screen.x / tile.x};
    if (!is_staggered()) return {screen.x / tile.x, screen.y / tile.y};

    // Staggered columns are staggered rows, turned over.
    const auto turned = [&](Corner at) { return stagger.shifts_columns ? Corner{at.y, at.x} : at; };
    const Corner at = turned(screen), size = turned(tile);
    const double pitch = (size.y + side_) / 2, upper = std::floor((at.y - size.y / 2) / pitch);
    const auto nearest_in = [&](double row) {
        const double along = at.x / size.x - ((std::fmod(row, 2) == 0) == stagger.shifts_even ? 0.5 : 0);
        const double distance = std::hypot(along - std::floor(along) - 0.5, (at.y - row * pitch) / size.y - 0.5);
        return std::tuple(distance, std::floor(along), row);
    };
    const auto [distance, column, row] = std::min(nearest_in(upper), nearest_in(upper + 1));
    return turned({column + 0.5, row + 0.5});
}

Corner TiledGrid::unskewed(Corner screen) const {
    const Corner shear{skew.x / tile.y, skew.y / tile.x};
    const double determinant = 1 - shear.x * shear.y;
    if (determinant == 0) return screen;  // the map is drawn as a line
    return {(screen.x - shear.x * screen.y) / determinant, (screen.y - shear.y * screen.x) / determinant};
}

bool says_visible(const Json& holder, bool otherwise) {
    const Json& said = holder["visible"];
    return said.is_null() ? otherwise : said.boolean() || said.number() != 0;
}

Traits TiledObject::traits(const TiledLayer& layer, const TiledClasses& classes) const {
    Traits all = tile.entry != nullptr ? *tile.entry->traits : Traits();
    all.layer = layer.name;
    all.name = fields["name"].text();
    all.is_visible = is_visible && layer.is_visible;
    if (tile.entry != nullptr) all.tile = tile.id;
    if (fields.has("class")) all.class_name = fields["class"].text();
    const Json given = overlay(tile.entry != nullptr ? tile.entry->own_properties : Json(), properties);
    all.properties = overlay(layer.properties, classes.with_defaults(all.class_name, given));
    return all;
}

EditorObject TiledObject::placed(const TiledGrid& grid, Corner offset) const {
    const Corner position = grid.to_screen({fields["x"].number(), fields["y"].number()});
    const double rotation = fields["rotation"].number();
    const auto place = [&](const Shape& own) {
        Shape shape = rotated(own, rotation).moved({position.x + offset.x, position.y + offset.y});
        if (const Box box = shape.bounds(); grid.is_staggered())
            shape = {{{box.x + box.width / 2, box.y + box.height / 2}}};
        return in_tiles(std::move(shape), grid);
    };
    if (!has_tile) {
        Shape shape = plain_shape(fields);
        for (Corner& corner : shape.corners) corner = grid.to_screen(corner);
        return {.outline = {.shape = place(shape), .rotation = rotation}};
    }
    const Corner anchor = anchor_of(*this, grid);
    const Picture picture(tile, flips, {fields["width"].number(), fields["height"].number()}, anchor, grid);
    EditorObject object{.outline = {place(image_shape(picture.box(), grid)), flips, anchor, rotation}};
    if (grid.is_flat()) object.collision = collect(picture.collision(), place);
    return object;
}

Transform TiledObject::picture_place(Corner size, const TiledGrid& grid) const {
    const Tileset::Entry sized{.size = size};
    const Corner frame{fields["width"].number(), fields["height"].number()};
    const Picture picture({tile.tileset, &sized}, flips, frame, anchor_of(*this, grid), grid);
    return turn_by(fields["rotation"].number()) * picture.transform();
}

Transform layer_tile_place(const Tilesets::Found& tile, Corner size, std::uint32_t bits, const TiledGrid& grid) {
    Flips flips = flips_of(bits);
    double degrees = 0;
    if (grid.orientation == "hexagonal") {
        if (flips.diagonal) degrees += 60;
        if ((bits >> 28U & 1U) != 0) degrees += 120;
        flips.diagonal = false;
    }
    const Tileset::Entry sized{.size = size};
    const bool fits_grid = tile.tileset != nullptr && tile.tileset->fits_grid;
    const Picture picture({tile.tileset, &sized}, flips, fits_grid ? grid.tile : Corner(), {0, 1}, grid);
    return picture.transform(turn_by(degrees));
}

std::vector<Shape> read_collision(const Json::Array& objects, TiledProperties& properties) {
    std::vector<Shape> shapes;
    const Tilesets none;
    for (const Json& written : objects) {
        TiledObject object;
        add_own(object, written, none, properties);
        const Json& fields = object.fields;
        const Shape shape = plain_shape(fields);
        if (const Box box = shape.bounds(); box.width == 0 && box.height == 0) continue;
        shapes.push_back(
            rotated(shape, fields["rotation"].number()).moved({fields["x"].number(), fields["y"].number()}));
    }
    return shapes;
}

std::vector<Shape> layer_tile_shapes(const Tilesets::Found& tile, Flips flips, const TiledGrid& grid) {
    const bool fits_grid = tile.tileset != nullptr && tile.tileset->fits_grid;
    const Picture picture(tile, flips, fits_grid ? grid.tile : Corner(), {0, 1}, grid);
    std::vector<Shape> shapes = picture.collision();
    if (shapes.empty()) shapes = {Shape::rectangle(picture.box())};
    return collect(shapes, [&](const Shape& shape) { return in_tiles(shape.moved({0, grid.tile.y}), grid); });
}

std::shared_ptr<const TiledObject> load_template(const std::string& path, const TiledContext& context) {
    return context.assets.once<TiledObject>(path + '\n' + context.classes.folder, [&] {
        std::shared_ptr<const TiledObject> object;
        try_reading(context.findings, [&] { object = read_template(path, context); });
        return object;
    });
}

std::optional<TiledObject> read_object(const Json& object, const Tilesets& tilesets, TiledProperties& properties,
                                       const TiledContext& context) {
    const Spot spot = properties.document.at(object);
    if (!object.is_object()) throw BadMap(spot, brief(object) + " is not an object");
    TiledObject whole;
    if (const std::string& written = object["template"].text(); !written.empty()) {
        const std::optional<std::string> path = context.assets.find(spot, written, "template", context.findings);
        const std::shared_ptr<const TiledObject> base = path ? load_template(*path, context) : nullptr;
        if (!base) return std::nullopt;
        whole = *base;
        whole.fields.erase("x").erase("y");
    }
    add_own(whole, object, tilesets, properties);
    return whole;
}

}  // namespace mazekit::map
