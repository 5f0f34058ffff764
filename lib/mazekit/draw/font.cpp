#include "mazekit/draw/font.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <algorithm>
#include <cmath>

#include "mazekit/core/unicode.hpp"
#include "mazekit/map/model/transform.hpp"

namespace mazekit::font_files {
std::string_view embedded(std::string_view name);
}

namespace mazekit::draw {
namespace {

const stbtt_fontinfo* the_font() {
    static const stbtt_fontinfo font = [] {
        stbtt_fontinfo read{};
        const std::string_view file = font_files::embedded("DejaVuSans.ttf");
        stbtt_InitFont(&read, reinterpret_cast<const unsigned char*>(file.data()), 0);
        return read;
    }();
    return &font;
}

/// Calls `visit(glyph, x)` for each character, and gives the width of them all.
template <class Visit>
double each_glyph(std::string_view text, double size, Visit visit) {
    const double unit = size * stbtt_ScaleForMappingEmToPixels(the_font(), 1);
    double x = 0;
    while (!text.empty()) {
        const auto length = std::find_if(text.begin() + 1, text.end(), starts_character) - text.begin();
        const int glyph = stbtt_FindGlyphIndex(the_font(), std::max(0, only_code_point(text.substr(0, length))));
        text.remove_prefix(length);
        visit(glyph, x);
        int advance = 0;
        stbtt_GetGlyphHMetrics(the_font(), glyph, &advance, nullptr);
        x += glyph == 0 ? size : advance * unit;  // A browser will find it in another font, most likely as a square.
    }
    return x;
}

/// `place` is from the font's units.
void add_glyph(int glyph, const map::Transform& place, std::vector<map::Shape>& shapes) {
    const auto point = [&](double x, double y) { return place({x, y}); };
    stbtt_vertex* vertices = nullptr;
    const int count = stbtt_GetGlyphShape(the_font(), glyph, &vertices);
    for (const stbtt_vertex& vertex : std::span(vertices, count)) {
        if (vertex.type == STBTT_vmove) shapes.emplace_back();
        std::vector<map::Corner>& corners = shapes.back().corners;
        const map::Corner to = point(vertex.x, vertex.y);
        if (vertex.type == STBTT_vcurve) {
            const map::Corner from = corners.back();
            const map::Corner control = point(vertex.cx, vertex.cy);
            for (const double t : {0.25, 0.5, 0.75}) {
                const auto along = [&](double a, double b, double c) {
                    return std::lerp(std::lerp(a, b, t), std::lerp(b, c, t), t);
                };
                corners.push_back({along(from.x, control.x, to.x), along(from.y, control.y, to.y)});
            }
        }
        corners.push_back(to);
    }
    stbtt_FreeShape(the_font(), vertices);
}

}  // namespace

double text_width(std::string_view text, double size) {
    return each_glyph(text, size, [](int, double) {});
}

std::vector<map::Shape> text_shapes(std::string_view text, double size, map::Corner start) {
    const double unit = size * stbtt_ScaleForMappingEmToPixels(the_font(), 1);
    std::vector<map::Shape> shapes;
    each_glyph(text, size, [&](int glyph, double x) {
        add_glyph(glyph, map::Transform::shift({start.x + x, start.y}) * map::Transform::scale({unit, -unit}), shapes);
    });
    return shapes;
}

std::vector<std::string> wrap_text(std::string_view text, double size, double width) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        std::size_t end = 0;
        for (double used = 0; end < text.size();) {
            const std::string_view letter = first_grapheme(text.substr(end));
            used += text_width(letter, size);
            if (used > width && end > 0) break;
            end += letter.size();
        }
        const std::size_t space = end < text.size() ? text.rfind(' ', end) : std::string_view::npos;
        const bool breaks_at_space = space != std::string_view::npos;
        lines.emplace_back(text.substr(0, breaks_at_space ? space : end));
        text.remove_prefix(breaks_at_space ? space + 1 : end);
    }
    return lines;
}

}  // namespace mazekit::draw
