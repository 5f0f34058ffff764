#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mazekit/core/error.hpp"
#include "mazekit/draw/scene.hpp"
#include "mazekit/draw/svg.hpp"

namespace mazekit::draw {
namespace {

std::string encode_base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::string_view group = bytes.substr(first, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < group.size(); ++i) bits |= static_cast<std::uint8_t>(group[i]) << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

/// Adding 0 turns -0 into 0.
double to_tenths(double number) { return std::round(number * 10) / 10 + 0.0; }

std::string path_data(const std::vector<map::Shape>& shapes) {
    std::string path;
    const auto out = std::back_inserter(path);
    for (const map::Shape& shape : shapes) {
        std::optional<map::Corner> last;
        for (const map::Corner& corner : shape.corners) {
            const map::Corner next{to_tenths(corner.x), to_tenths(corner.y)};
            if (last && next.y == last->y) {
                fmt::format_to(out, "H{}", next.x);
            } else if (last && next.x == last->x) {
                fmt::format_to(out, "V{}", next.y);
            } else {
                fmt::format_to(out, "{}{} {}", last ? 'L' : 'M', next.x, next.y);
            }
            last = next;
        }
        if (last && (shape.is_closed || shape.corners.size() == 1)) path += 'z';
    }
    return path;
}

/// The attributes for a "fill" or a "stroke".
Xml paint_attributes(std::string_view name, map::Colour colour) {
    const map::Colour opacity = colour & 0xFF;
    if (opacity == 0) return xml(R"( {}="none")", name);
    const Xml solid = xml(R"( {}="{}")", name, css_colour(colour >> 8));
    return opacity == 0xFF ? solid : solid + xml(R"( {}-opacity="{:.2f}")", name, opacity / 255.0);
}

Xml figure_element(const Figure& figure) {
    Xml style = paint_attributes("fill", figure.fill);
    if (figure.width > 0)
        style += paint_attributes("stroke", figure.stroke) + xml(R"( stroke-width="{:.3g}")", figure.width);
    if (figure.dash > 0) style += xml(R"( stroke-dasharray="{:.3g}")", figure.dash);
    const Xml end = figure.title.empty() ? xml("/>") : xml("><title>{}</title></path>", figure.title);
    return xml("<path d=\"{}\"{}{}\n", path_data(figure.shapes), style, end);
}

Xml label_element(const Label& label) {
    Xml style = paint_attributes("fill", label.colour);
    if (label.is_centred) style += xml(R"( text-anchor="middle")");
    if (label.is_bold) style += xml(R"( font-weight="700")");
    if (label.halo != 0) {
        style += paint_attributes("stroke", label.halo);
        style += xml(R"( stroke-width="{:.3g}" paint-order="stroke")", label.size * halo_width);
    }
    return xml("<text x=\"{}\" y=\"{}\" font-size=\"{:.3g}\"{}>{}</text>\n", to_tenths(label.at.x),
               to_tenths(label.baseline()), label.size, style, label.text);
}

class SceneWriter {
public:
    /// Bitmaps are written at `detail` times their resolution.
    SceneWriter(const Scene& scene, double detail) {
        for (const Scene::Item& item : scene.items) {
            if (const auto* figure = std::get_if<Figure>(&item)) {
                items_ += figure_element(*figure);
            } else if (const auto* label = std::get_if<Label>(&item)) {
                items_ += label_element(*label);
            } else if (detail < 1) {
                add_inset(coarser(std::get<Inset>(item), detail));
            } else {
                add_inset(std::get<Inset>(item));
            }
        }
    }

    [[nodiscard]] Xml elements() const {
        return xml("<g stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{}</g>\n", items_);
    }
    [[nodiscard]] double bitmap_bytes() const { return static_cast<double>(bitmap_bytes_); }

private:
    void add_inset(const Inset& inset) {
        const std::string data = encode_base64(encode_png(inset.bitmap));
        bitmap_bytes_ += data.size();
        const map::Transform& to = inset.place;
        const bool is_enlarged = zoom_of(to) > 1.01;
        items_ += xml(R"svg(<image width="{}" height="{}" transform="matrix({:g} {:g} {:g} {:g} {:g} {:g})"{} )svg"
                      "href=\"data:image/png;base64,{}\"/>\n",
                      inset.bitmap.width, inset.bitmap.height, to.x.x, to.x.y, to.y.x, to.y.y, to.origin.x, to.origin.y,
                      Xml::trusted(is_enlarged ? R"( image-rendering="pixelated")" : ""), Xml::trusted(data));
    }

    Xml items_;
    std::size_t bitmap_bytes_ = 0;
};

Xml whole_svg(const Scene& scene, std::string_view title, const Xml& elements) {
    Xml body;
    if (scene.background != 0)
        body += xml("<rect width=\"100%\" height=\"100%\"{}/>\n", paint_attributes("fill", scene.background));
    body += xml("<g transform=\"translate({:g} {:g})\">{}</g>\n", 0 - scene.area.x, 0 - scene.area.y, elements);
    return svg(std::ceil(scene.area.width), std::ceil(scene.area.height), title, body);
}

/// Nothing if what is not bitmaps leaves them too little room.
std::optional<Xml> svg_within(const Scene& scene, std::string_view title, double most_bytes) {
    constexpr int most_tries = 6;
    double detail = 1;
    for (int i = 0; i < most_tries; ++i) {
        const SceneWriter writer(scene, detail);
        Xml whole = whole_svg(scene, title, writer.elements());
        const auto size = static_cast<double>(whole.str().size());
        if (size <= most_bytes) return whole;
        const double room = most_bytes - (size - writer.bitmap_bytes());
        if (room < most_bytes / 4) break;
        detail *= 0.85 * std::sqrt(room / writer.bitmap_bytes());
    }
    return std::nullopt;
}

}  // namespace

Xml scene_elements(const Scene& scene) { return SceneWriter(scene, 1).elements(); }

Xml scene_svg(const Scene& scene, std::string_view title, std::size_t most_bytes) {
    const auto room = static_cast<double>(most_bytes);
    if (std::optional<Xml> whole = svg_within(scene, title, room)) return std::move(*whole);

    const double scale = scale_within(scene.area, std::min(most_pixels, 4 * room));
    const map::Transform place =
        map::Transform::shift({scene.area.x, scene.area.y}) * map::Transform::scale({1 / scale, 1 / scale});
    Scene flat{.area = scene.area};
    flat.add(Inset{rasterise(scene, scale), place});
    if (std::optional<Xml> whole = svg_within(flat, title, room)) return std::move(*whole);
    throw UsageError(fmt::format("{} bytes are too few for a picture of {}", most_bytes, title));
}

}  // namespace mazekit::draw
