#pragma once

#include <map>

#include "mazekit/core/limits.hpp"
#include "mazekit/draw/pixels.hpp"

namespace mazekit::draw {

/// What is painted for a cutout: a rectangle, filled with some pixels over and over.
struct Texture {
    Pixels pixels;
    map::Box box;         ///< in pixels of the cutout
    map::Corner density;  ///< how many of `pixels` there are to one of the cutout's
};

/// The pixels of a level's cutouts. An image is decoded when it is first needed, and once.
class Textures {
public:
    explicit Textures(const std::vector<map::Cutout>& cutouts);

    /// With its sides halved so many times, by averaging. It lasts until the next call.
    const Texture& of(std::uint32_t cutout, int halvings);

private:
    Texture cut(const map::Cutout& cutout);
    Texture halved(const Texture& whole, int halvings);
    /// It is empty if the file cannot be decoded within the limits.
    const Bitmap& image_of(const map::Cutout& cutout);

    const std::vector<map::Cutout>& cutouts_;
    std::vector<std::vector<Texture>> made_;  ///< by cutout, and then by halvings
    std::map<std::pair<std::string, std::optional<map::Colour>>, Bitmap> images_;
    std::vector<Bitmap> shrunk_;
    std::size_t left_to_decode_ = limits::art_pixels;
    std::size_t left_to_shrink_ = 2 * limits::art_pixels;  ///< since any number of cutouts may overlap
};

}  // namespace mazekit::draw
