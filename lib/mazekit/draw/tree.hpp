#pragma once

#include <functional>
#include <string>

#include "mazekit/bt/tree.hpp"

namespace mazekit::draw {

/// How a report colours one item in.
struct Shade {
    std::string fill;  ///< a CSS colour
    std::string badge;
};

/// Each item is a <g class="item"> whose `data-id` is its id, for a page to light up.
std::string tree_svg(const bt::Tree& tree, const std::function<Shade(const bt::Item&)>& shade = {});

/// Indented, and safe for a terminal.
std::string tree_outline(const bt::Tree& tree);

}  // namespace mazekit::draw
