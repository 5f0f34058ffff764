#include "mazekit/draw/html.hpp"

#include <fmt/format.h>

#include "mazekit/core/embedded.hpp"
#include "mazekit/core/markup.hpp"

namespace mazekit::draw {

std::string html_page(std::string_view title, std::string_view body) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
{2}</body>
</html>
)",
                       xml_text(title), embedded("draw/page.css"), body);
}

std::string html_figure(std::string_view caption, std::string_view drawing, std::string_view attributes) {
    return fmt::format("<figure {}><figcaption>{}</figcaption>{}</figure>\n", attributes, xml_text(caption), drawing);
}

}  // namespace mazekit::draw
