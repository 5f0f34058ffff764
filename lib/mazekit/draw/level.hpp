#pragma once

#include <string>
#include <vector>

#include "mazekit/draw/legend_key.hpp"
#include "mazekit/draw/way.hpp"
#include "mazekit/map/checks/check.hpp"

/// Pictures of levels. Each shows a level in its art if it has that, and otherwise in the plain look.
namespace mazekit::draw {

enum class ImageFormat : std::uint8_t { svg, png };

/// A picture that would be larger is scaled down. That leaves room under 20 MB for a file's mark.
inline constexpr std::size_t most_picture_bytes = 19'990'000;

/// A world's levels, with a line along each link. Its findings are numbered, and their sentences stand underneath,
/// after a key.
std::string world_picture(const map::World& world, const std::vector<map::Mark>& marks, const RoleLooks& looks,
                          const Way& way = {}, ImageFormat format = ImageFormat::svg);

/// One level with nothing over it. A PNG of art is pixel for pixel, if that fits.
std::string bare_picture(const map::Level& level, const RoleLooks& looks, ImageFormat format);

/// Tiles to draw a line round, numbered as by Level::shown().
struct Highlight {
    map::Box box;
    std::uint32_t colour = 0xffb020;  ///< 0xRRGGBB
    std::string title;                ///< shown on hover
};

/// One level alone as an <svg> element, with no key. It has no ids, so a page can hold any number of them.
///
/// It shows `area`, in the tiles of Level::shown(), which may reach past the level. Two levels with tiles of one
/// size lie exactly over each other if they are given the same area. It gets coarser to fit in `most_bytes`, and throws
/// UsageError if those are too few for any picture. 4,000 are enough.
Xml level_svg(const map::Level& level, const map::Box& area, const std::vector<Highlight>& highlights,
              const RoleLooks& looks, std::size_t most_bytes);

}  // namespace mazekit::draw
