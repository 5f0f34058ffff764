#pragma once

#include <string>
#include <string_view>

/// Users' text, made to stay text in each kind of output.
namespace mazekit {

/// For the content and quoted attributes of XML, SVG and HTML. Line breaks are kept.
std::string xml_text(std::string_view text);

/// For a line or table cell of GitHub-flavoured Markdown.
std::string markdown_text(std::string_view text);

/// One CSV cell. Text that a spreadsheet would run as a formula gets an apostrophe first.
std::string csv_cell(std::string_view text);

/// A path as part of a URI.
std::string uri_path(std::string_view path);

/// One word of a command line, for sh or for Windows' shells.
std::string shell_word(std::string_view text);

}  // namespace mazekit
