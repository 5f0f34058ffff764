#include "mazekit/draw/shade.hpp"

#include <cmath>

#include "mazekit/core/text.hpp"

namespace mazekit::draw {

Xml Shade::attributes() const {
    if (count == 0) return xml(R"( id="{}" data-ran="never")", anchor);
    // The root keeps rare parts apart from each other beside one that runs on every tick.
    const double heat = std::sqrt(static_cast<double>(count) / static_cast<double>(most));
    return xml(R"( id="{}" data-ran="" style="--heat:{:.2f}")", anchor, heat);
}

Xml Shade::badge(int right, int middle) const {
    const std::string text = count == 0 ? "never" : grouped(count);
    const int width = static_cast<int>(text.size()) * 7 + 8;
    return xml(
        R"(<g class="badge"><rect x="{}" y="{}" width="{}" height="14" rx="7"/><text x="{}" y="{}">{}</text></g>)",
        right - width, middle - 7, width, right - width / 2, middle + 4, text);
}

}  // namespace mazekit::draw
