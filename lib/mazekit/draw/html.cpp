#include "mazekit/draw/html.hpp"

#include "mazekit/core/embedded.hpp"

namespace mazekit::draw {

std::string html_page(std::string_view title, const Xml& body, std::string_view style, bool may_frame) {
    const Xml styles =
        Xml::trusted(embedded("draw/page.css")) + (style.empty() ? Xml() : Xml::trusted(embedded(style)));
    return xml(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'{3}">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
{2}</body>
</html>
)",
               title, styles, body, Xml::trusted(may_frame ? "; frame-src 'self'" : ""))
        .str();
}

Xml html_script(std::string_view name) { return xml("<script>{}</script>\n", Xml::trusted(embedded(name))); }

Xml html_data(std::string_view id, const Json& data) {
    // Entities mean nothing inside a <script>, so JSON's own escape keeps anything there from looking like a tag.
    std::string safe;
    for (const char& byte : to_text(data)) safe += byte == '<' ? "\\u003c" : std::string_view(&byte, 1);
    return xml("<script type=\"application/json\" id=\"{}\">{}</script>\n", id, Xml::trusted(safe));
}

Xml html_figure(std::string_view caption, const Xml& drawing, const Xml& attributes) {
    return xml("<figure {}><figcaption>{}</figcaption>{}</figure>\n", attributes, caption, drawing);
}

Xml html_viewer(const Xml& drawings, const Xml& attributes) {
    return xml(R"(<div class="viewer" {}><div class="frame" tabindex="0">{}</div></div>)", attributes, drawings);
}

Xml html_section(std::string_view id, std::string_view heading, const Xml& body) {
    return body.empty() ? body : xml("<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", id, heading, body);
}

Xml html_row(const Xml& figures) { return figures.empty() ? figures : xml("<div class=\"row\">\n{}</div>\n", figures); }

}  // namespace mazekit::draw
