#include "mazekit/draw/svg.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/text.hpp"

namespace mazekit::draw {

Xml svg(double width, double height, std::string_view title, const Xml& body) {
    return xml(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" role="img" aria-label="{2}" )"
        R"(font-family="system-ui, 'DejaVu Sans', sans-serif">)"
        "\n{3}</svg>\n",
        width, height, title, body);
}

std::string css_colour(std::uint32_t rgb) { return fmt::format("#{:06x}", rgb); }

std::string_view safe_colour(std::string_view text, std::string_view fallback) {
    const std::size_t open = text.find('(');
    const std::string function = lowercase(text.substr(0, open));
    const bool is_known_form = open == std::string_view::npos ||
                               (open == text.rfind('(') &&
                                (function.starts_with("rgb") || function.starts_with("hsl") || function == "oklch"));
    const bool is_plain = std::ranges::all_of(text, [](char byte) { return is_alphanumeric_or(byte, "#(),.%/ -"); });
    return !text.empty() && is_known_form && is_plain ? text : fallback;
}

}  // namespace mazekit::draw
