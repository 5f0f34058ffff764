#pragma once

#include <unordered_map>

#include "mazekit/map/formats/editor_level.hpp"
#include "mazekit/map/formats/tiled_properties.hpp"

namespace mazekit::map {

/// A tile's number in a Tiled map is these bits. The others say how it is flipped.
inline constexpr std::uint32_t tile_number_bits = 0x0FFF'FFFF;

inline Flips flips_of(std::uint32_t number) {
    return {(number >> 31U & 1U) != 0, (number >> 30U & 1U) != 0, (number >> 29U & 1U) != 0};
}

/// One of Tiled's tilesets.
struct Tileset {
    struct Entry {
        TraitsPtr traits;
        Corner size;                   ///< in pixels
        std::vector<Shape> collision;  ///< in pixels, from the top left corner of its picture
        Json own_properties;           ///< without its class's defaults
    };

    /// Null if it has no such tile.
    [[nodiscard]] const Entry* find(std::uint32_t id) const;

    std::string alignment;
    Corner offset;                                    ///< of its pictures, in pixels
    bool fits_grid = false;                           ///< in a layer, its pictures are scaled to the map's tiles
    bool keeps_aspect = false;                        ///< when a picture is scaled
    std::uint32_t count = 0;                          ///< each id below this is a tile
    std::uint32_t count_in_image = tile_number_bits;  ///< of those that its image has room for, if that is known
    bool has_paths = false;  ///< among its properties, so that it is right for the maps of one folder only
    Entry plain;             ///< for those that are not listed
    std::unordered_map<std::uint32_t, Entry> listed;
    Json written;        ///< only if art is wanted
    std::string folder;  ///< likewise; its images are named from there
};

/// What the readers of Tiled's files work with.
struct TiledContext {
    Assets& assets;
    const TiledClasses& classes;
    Findings& findings;

    [[nodiscard]] TiledProperties properties_in(const Document& document) const {
        return {document, classes, &assets, findings};
    }
};

/// The tilesets of a map or a template, which number their tiles one after another.
class Tilesets {
public:
    /// From a map's "tilesets": one that is embedded, or names its file. False, with findings there or here, if it
    /// cannot be read. Throws BadMap.
    bool add(const Document& document, const Json& entry, const TiledContext& context);

    struct Found {
        const Tileset* tileset = nullptr;
        const Tileset::Entry* entry = nullptr;  ///< null if the number is in no tileset
        std::uint32_t id = 0;

        [[nodiscard]] bool is_in_image() const { return entry != nullptr && id < tileset->count_in_image; }
    };

    [[nodiscard]] Found find(std::uint32_t number) const;

    /// Every number from 1 up to this is some tile, and in its tileset's image.
    [[nodiscard]] std::uint32_t last_without_a_gap() const;

private:
    std::map<std::uint32_t, std::shared_ptr<const Tileset>> by_first_number_;  ///< null where it could not be read
};

/// Null, with findings, if it cannot be read.
std::shared_ptr<const Tileset> load_tileset(const std::string& path, const TiledContext& context);

}  // namespace mazekit::map
