#pragma once

#include <cstdint>
#include <string>

#include "mazekit/draw/xml.hpp"

namespace mazekit::draw {

/// How often one part of a drawing ran. The colours are those of report.css.
struct Shade {
    std::uint64_t count = 0;
    std::uint64_t most = 0;  ///< of any part
    std::string anchor;      ///< for links to it

    /// For the part's <g>.
    [[nodiscard]] Xml attributes() const;
    /// The count or "never", in a pill whose right end is at that point.
    [[nodiscard]] Xml badge(int right, int middle) const;
};

}  // namespace mazekit::draw
