#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "mazekit/draw/xml.hpp"

namespace mazekit::draw {

/// A whole <svg> element, which works as a file and inside a page.
Xml svg(double width, double height, std::string_view title, const Xml& body);

/// "#rrggbb".
std::string css_colour(std::uint32_t rgb);

/// The user's text if it can only be a CSS colour, and otherwise `fallback`.
std::string_view safe_colour(std::string_view text, std::string_view fallback);

}  // namespace mazekit::draw
