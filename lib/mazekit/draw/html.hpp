#pragma once

#include <string>
#include <string_view>

#include "mazekit/core/json.hpp"
#include "mazekit/draw/xml.hpp"

namespace mazekit::draw {

/// A whole page that may load nothing from anywhere, unless it `may_frame` a page beside it. `style` is an embedded
/// file that adds to page.css.
std::string html_page(std::string_view title, const Xml& body, std::string_view style = {}, bool may_frame = false);

/// Runs an embedded file.
Xml html_script(std::string_view name);

/// For a script to read.
Xml html_data(std::string_view id, const Json& data);

Xml html_figure(std::string_view caption, const Xml& drawing, const Xml& attributes = {});

/// Drawings that scroll, and that viewer.js lets be zoomed.
Xml html_viewer(const Xml& drawings, const Xml& attributes = {});

/// These two are nothing if they would hold nothing.
Xml html_section(std::string_view id, std::string_view heading, const Xml& body);
Xml html_row(const Xml& figures);

}  // namespace mazekit::draw
