#pragma once

#include <string>
#include <vector>

#include "mazekit/draw/legend_key.hpp"
#include "mazekit/draw/way.hpp"
#include "mazekit/map/checks/check.hpp"

namespace mazekit::draw {

/// A world's levels, with a line along each link. Its findings are marked, and listed underneath with a key.
std::string world_svg(const map::World& world, const std::vector<map::Mark>& marks, const RoleLooks& looks,
                      const Way& way = {});

enum class ImageFormat : std::uint8_t { svg, png };

std::string world_picture(const map::World& world, const std::vector<map::Mark>& marks, const RoleLooks& looks,
                          const Way& way, ImageFormat format);

/// One level's art with nothing over it.
std::string bare_picture(const map::Level& level, const RoleLooks& looks, ImageFormat format);

}  // namespace mazekit::draw
