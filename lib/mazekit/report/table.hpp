#pragma once

#include <string>
#include <vector>

#include "mazekit/draw/xml.hpp"

namespace mazekit::report {

/// Cells of plain text under headings. Each way of writing it out escapes them.
struct Table {
    std::vector<std::string> headings;
    std::vector<std::vector<std::string>> rows;
    std::size_t name_columns = 1;  ///< these come first and align left; the rest hold numbers

    [[nodiscard]] std::string text(bool colour = false) const;
    [[nodiscard]] std::string markdown() const;
    [[nodiscard]] std::string csv() const;
    [[nodiscard]] draw::Xml html() const;
};

}  // namespace mazekit::report
