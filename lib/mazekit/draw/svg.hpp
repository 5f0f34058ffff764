#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mazekit::draw {

/// A whole <svg> element, which works as a file and inside a page. `title` is plain text; `body` is markup.
std::string svg(double width, double height, std::string_view title, std::string_view body);

/// "#rrggbb".
std::string css_colour(std::uint32_t rgb);

/// The user's text if it can only be a CSS colour, and otherwise `fallback`.
std::string_view safe_colour(std::string_view text, std::string_view fallback);

}  // namespace mazekit::draw
