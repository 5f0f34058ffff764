#pragma once

#include <string>
#include <string_view>

namespace mazekit::draw {

/// A whole page, with page.css, that may load nothing from anywhere. `title` is plain text; `body` is markup.
std::string html_page(std::string_view title, std::string_view body);

/// `caption` is plain text; `drawing` is markup.
std::string html_figure(std::string_view caption, std::string_view drawing, std::string_view attributes = {});

}  // namespace mazekit::draw
