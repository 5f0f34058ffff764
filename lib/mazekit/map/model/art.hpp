#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/map/model/transform.hpp"

namespace mazekit::map {

/// Red, green, blue and opacity, as 0xRRGGBBAA.
using Colour = std::uint32_t;

/// A rectangle of an image file.
struct Cutout {
    std::string path;                   ///< empty for a plain white rectangle, which its sprite tints
    Box part{0, 0, 0, 0};               ///< in pixels. With no width, it is the whole image
    std::optional<Colour> transparent;  ///< a colour that stands for no paint
    Corner repeats{1, 1};               ///< how many times it is laid side by side, across and down
};

/// A cutout that is drawn somewhere.
struct Sprite {
    std::uint32_t cutout = 0;  ///< its place in Art::cutouts
    Transform place;           ///< from pixels of the cutout, whose top left is 0, 0, to the art's
    Colour tint = 0xFFFFFFFF;  ///< each pixel is multiplied by it
};

/// A level as its editor shows it.
struct Art {
    Box area;  ///< what the editor's own picture of the level takes in, in pixels
    Colour background = 0;
    std::vector<Cutout> cutouts;
    /// Gives each sprite, from the back to the front. They are made as they are asked for, since a level may have
    /// millions.
    std::function<void(const std::function<void(const Sprite&)>& take)> each_sprite;
    /// To the art's pixels from tiles, as the editor numbers them. In a staggered level, it is for the rows or columns
    /// that are not shifted. The others lie half a tile further on.
    Transform from_tiles;
};

}  // namespace mazekit::map
