#pragma once

#include <functional>
#include <string>

#include "mazekit/bt/tree.hpp"
#include "mazekit/draw/shade.hpp"

namespace mazekit::draw {

/// Each item is a <g class="item"> whose `data-id` is its id, for a page to light up.
Xml tree_svg(const bt::Tree& tree, const std::function<Shade(const bt::Item&)>& shade = {});

/// Indented, and safe for a terminal.
std::string tree_outline(const bt::Tree& tree);

}  // namespace mazekit::draw
