#pragma once

#include "mazekit/map/formats/tileset.hpp"
#include "mazekit/map/model/transform.hpp"

namespace mazekit::map {

/// How a Tiled map turns pixels into tiles.
struct TiledGrid {
    /// Throws BadMap.
    explicit TiledGrid(const Document& map);

    /// An object's position, as it is written, on the screen.
    [[nodiscard]] Corner to_screen(Corner position) const;
    /// For a staggered or hexagonal map, the centre of the nearest tile.
    [[nodiscard]] Corner to_tiles(Corner screen) const;

    /// A way across an oblique map's screen, as it would be with no skew. All else is measured so already.
    [[nodiscard]] Corner unskewed(Corner screen) const;

    /// The other way.
    [[nodiscard]] Transform shear() const { return {{1, skew.y / tile.x}, {skew.x / tile.y, 1}}; }

    [[nodiscard]] bool is_staggered() const { return orientation == "staggered" || orientation == "hexagonal"; }
    /// Whether a tile's picture lies on the ground, so that its shapes say what it covers.
    [[nodiscard]] bool is_flat() const { return !is_staggered() && orientation != "isometric"; }

    std::string orientation;
    Corner tile;  ///< its size
    Stagger stagger;
    Corner skew;  ///< in pixels: how far each row is moved across, and each column down

private:
    double side_;  ///< of a hexagon
};

/// What a layer hands down to its things, or a group to its layers.
struct TiledLayer {
    std::string name;
    std::string class_name;
    Json properties;
    Corner offset;  ///< in pixels, with its groups'
    bool is_visible = true;
};

/// Of a layer or an object: what it says of itself, or else `otherwise`.
bool says_visible(const Json& holder, bool otherwise);

/// An object with all that it inherits from templates.
struct TiledObject {
    Json fields;  ///< its position, size, shape, name and class
    Json properties;
    bool is_visible = true;
    bool has_tile = false;
    std::uint32_t number = 0;
    Flips flips;
    Tilesets::Found tile;

    [[nodiscard]] Traits traits(const TiledLayer& layer, const TiledClasses& classes) const;
    /// Its outline and collision shapes. `offset` is that of its layer, on the screen.
    [[nodiscard]] EditorObject placed(const TiledGrid& grid, Corner offset) const;
    /// From the pixels of its tile's picture, which has that size, to the screen's, from the object's position.
    [[nodiscard]] Transform picture_place(Corner size, const TiledGrid& grid) const;
};

/// The objects of a tile's collision editor, but for mere points. Throws BadMap.
std::vector<Shape> read_collision(const Json::Array& objects, TiledProperties& properties);

/// The shapes of a tile that is at 0, 0 of an orthogonal layer, in tiles.
std::vector<Shape> layer_tile_shapes(const Tilesets::Found& tile, Flips flips, const TiledGrid& grid);

/// From the pixels of a layer's tile, whose picture has that size, to the screen's, from the bottom left of its place.
/// `bits` is its number, with its flips.
Transform layer_tile_place(const Tilesets::Found& tile, Corner size, std::uint32_t bits, const TiledGrid& grid);

/// Nothing, with findings there or here, if its template cannot be read. Throws BadMap.
std::optional<TiledObject> read_object(const Json& object, const Tilesets& tilesets, TiledProperties& properties,
                                       const TiledContext& context);

/// Null, with findings, if it cannot be read.
std::shared_ptr<const TiledObject> load_template(const std::string& path, const TiledContext& context);

}  // namespace mazekit::map
