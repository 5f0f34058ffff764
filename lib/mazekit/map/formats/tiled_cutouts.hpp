#pragma once

#include "mazekit/map/formats/tileset.hpp"
#include "mazekit/map/model/art.hpp"

namespace mazekit::map {

/// From Tiled's `#RRGGBB` or `#AARRGGBB`.
std::optional<Colour> parse_tiled_colour(std::string_view text);

/// Finds the pictures of Tiled's tiles and image layers.
class TiledCutouts {
public:
    /// `usual_size` is for a picture whose own is not known.
    TiledCutouts(Assets& assets, Corner usual_size) : assets_(assets), usual_size_(usual_size) {}

    struct Picture {
        std::uint32_t cutout = 0;  ///< its place in `all`
        Corner size;               ///< of the tile
        Transform fit;             ///< from the cutout's pixels to the tile's: a frame may have another size
    };

    /// An animated tile shows its first frame.
    const Picture& of(const Tilesets::Found& tile);

    /// All of the image that a layer or a tile names.
    [[nodiscard]] Cutout whole_image(const Json& holder, const std::string& folder) const;

    std::vector<Cutout> all;

private:
    [[nodiscard]] Cutout still(const Tileset& tileset, std::uint32_t id);
    /// Null if it is not listed.
    const Json& written_tile(const Tileset& tileset, std::uint32_t id);

    Assets& assets_;
    Corner usual_size_;
    std::map<std::pair<const Tileset*, std::uint32_t>, Picture> known_;
    std::map<const Tileset*, std::map<double, Json>> written_tiles_;  ///< by id
};

}  // namespace mazekit::map
