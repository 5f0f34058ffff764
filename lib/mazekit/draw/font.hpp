#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mazekit/map/model/shapes.hpp"

/// DejaVu Sans, which is built in. It is as wide as any font that a browser is likely to show an SVG in.
namespace mazekit::draw {

double text_width(std::string_view text, double size);

/// The outlines of its letters, from `start` on the baseline. A character that the font lacks is an empty box.
std::vector<map::Shape> text_shapes(std::string_view text, double size, map::Corner start);

/// Lines no wider than `width`. They break at a space, or else inside a word that is too long for one.
std::vector<std::string> wrap_text(std::string_view text, double size, double width);

}  // namespace mazekit::draw
