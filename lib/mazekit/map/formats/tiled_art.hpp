#pragma once

#include "mazekit/map/formats/tiled_cutouts.hpp"
#include "mazekit/map/formats/tiled_screen.hpp"

namespace mazekit::map {

/// Gathers a Tiled map's art while the map is read: its tiles, tile objects and image layers.
class TiledArt {
public:
    /// All these must outlast it, but not the art.
    TiledArt(const Document& map, const TiledGrid& grid, const Tilesets& tilesets, Assets& assets);

    /// What is added until it is closed belongs to this layer or group.
    void open_layer(const Json& written);
    void close_layer();

    /// `corner` is the patch's, without its layer's offset.
    void add_tiles(Point corner, const Patch& patch);
    void add_object(const TiledObject& object, double opacity);

    /// `is_infinite` maps take in their tiles, and others have the size that they say.
    std::shared_ptr<const Art> finish(bool is_infinite);

private:
    struct Cell {
        std::int16_t x = 0;  ///< from Layer::first_tile
        std::int16_t y = 0;
        std::uint32_t stamp = 0;  ///< its place in `stamps_`
    };

    /// A layer, with what it has from its groups.
    struct Layer {
        [[nodiscard]] Colour colour(double own_opacity = 1) const;
        [[nodiscard]] Point tile_of(Cell cell) const { return {first_tile.x + cell.x, first_tile.y + cell.y}; }

        Corner offset;
        double opacity = 1;
        std::array<double, 4> tint{1, 1, 1, 1};
        bool is_visible = true;
        bool is_top_down = true;
        bool repeats_across = false;
        bool repeats_down = false;
        Point first_tile;
        std::vector<Cell> cells;
        std::vector<std::pair<double, Sprite>> sprites;  ///< each with the y that it is sorted by
    };

    std::uint32_t stamp_of(std::uint32_t bits);
    void add_image(const Json& written, Layer& layer);
    /// Lays an image layer's image side by side over all the area.
    void repeat_image(Layer& layer, const Box& area);
    [[nodiscard]] Box area(bool is_infinite) const;

    const Document& map_;
    const TiledGrid& grid_;
    const Tilesets& tilesets_;
    TiledScreen screen_;
    TiledCutouts cutouts_;
    std::vector<Layer> open_;  ///< the map, and the groups and layer within it
    std::vector<Layer> closed_;
    std::vector<Sprite> stamps_;  ///< each kind of tile, with its foot at 0, 0
    std::unordered_map<std::uint32_t, std::uint32_t> stamps_by_bits_;
    Shape offsets_{{{0, 0}}};  ///< of all layers, hidden or not
    Point least_tile_{INT32_MAX, INT32_MAX};
    Point most_tile_{INT32_MIN, INT32_MIN};
};

}  // namespace mazekit::map
