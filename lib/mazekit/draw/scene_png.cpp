#include <agg_conv_dash.h>
#include <agg_conv_stroke.h>
#include <agg_path_storage.h>
#include <agg_rasterizer_scanline_aa.h>
#include <agg_scanline_u.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "mazekit/draw/font.hpp"
#include "mazekit/draw/pixels.hpp"
#include "mazekit/draw/scene.hpp"

namespace mazekit::draw {
namespace {

/// AGG works out how much of each pixel a shape covers.
class SceneRasteriser {
public:
    SceneRasteriser(const Scene& scene, double scale)
        : scale_(scale),
          to_pixels_(map::Transform::scale({scale, scale}) * map::Transform::shift({-scene.area.x, -scene.area.y})) {
        bitmap_.width = std::max(1, static_cast<int>(std::ceil(scene.area.width * scale)));
        bitmap_.height = std::max(1, static_cast<int>(std::ceil(scene.area.height * scale)));
        bitmap_.bytes.resize(std::size_t{4} * bitmap_.width * bitmap_.height);
        const std::array<std::uint8_t, 4> background = bytes_of(scene.background);
        for (int x = 0; x < bitmap_.width; ++x) std::ranges::copy(background, pixel(x, 0));
        for (int y = 1; y < bitmap_.height; ++y) std::copy(pixel(0, 0), pixel(0, 1), pixel(0, y));
        coverage_.clip_box(0, 0, bitmap_.width, bitmap_.height);
    }

    void operator()(const Figure& figure) {
        agg::path_storage path;
        for (const map::Shape& shape : figure.shapes) trace(shape, path);
        if (figure.fill != 0) fill(path, figure.fill);
        if (figure.width == 0) return;
        if (figure.dash == 0) return stroke(path, figure);
        agg::conv_dash<agg::path_storage> dashes(path);
        dashes.add_dash(figure.dash * scale_, figure.dash * scale_);
        stroke(dashes, figure);
    }

    void operator()(const Label& label) {
        const double left = label.at.x - (label.is_centred ? text_width(label.text, label.size) / 2 : 0);
        const std::vector<map::Shape> letters = text_shapes(label.text, label.size, {left, label.baseline()});
        if (label.halo != 0) (*this)(Figure{letters, 0, label.halo, label.size * halo_width});
        (*this)(Figure{letters, label.colour, label.colour, label.is_bold ? label.size / 20 : 0});
    }

    void operator()(const Inset& inset) {
        const double zoom = zoom_of(inset.place) * scale_;
        if (zoom < 0.95) return copy(coarser(inset, zoom));
        copy(inset);
    }

    Bitmap take() { return std::move(bitmap_); }

private:
    static std::array<std::uint8_t, 4> bytes_of(map::Colour colour) {
        const auto byte = [&](int shift) { return static_cast<std::uint8_t>(colour >> shift); };
        return {byte(24), byte(16), byte(8), byte(0)};
    }

    std::uint8_t* pixel(int x, int y) { return &bitmap_.bytes[4 * (static_cast<std::size_t>(y) * bitmap_.width + x)]; }

    void trace(const map::Shape& shape, agg::path_storage& path) const {
        constexpr double furthest = 1e6;  // AGG counts in 256ths of a pixel, in an int
        if (shape.corners.empty()) return;
        for (const map::Corner& corner : shape.corners) {
            const map::Corner at = to_pixels_(corner);
            const double x = std::clamp(at.x, -furthest, furthest);
            const double y = std::clamp(at.y, -furthest, furthest);
            if (&corner == &shape.corners.front()) {
                path.move_to(x, y);
            } else {
                path.line_to(x, y);
            }
        }
        // AGG strokes no line that has no length.
        if (std::ranges::count(shape.corners, shape.corners.front()) == std::ssize(shape.corners)) {
            path.line_rel(0.01, 0);
        } else if (shape.is_closed && shape.corners.size() > 2) {
            path.close_polygon();
        }
    }

    template <class Path>
    void stroke(Path& path, const Figure& figure) {
        agg::conv_stroke<Path> outline(path);
        outline.width(figure.width * scale_);
        outline.line_cap(agg::round_cap);
        outline.line_join(agg::round_join);
        fill(outline, figure.stroke);
    }

    template <class Path>
    void fill(Path& path, map::Colour colour) {
        coverage_.reset();
        coverage_.add_path(path);
        if (!coverage_.rewind_scanlines()) return;
        row_.reset(coverage_.min_x(), coverage_.max_x());
        const std::array<std::uint8_t, 4> bytes = bytes_of(colour);
        while (coverage_.sweep_scanline(row_) && row_.y() < bitmap_.height) {
            auto next = std::as_const(row_).begin();
            for (unsigned left = row_.num_spans(); left > 0; --left, ++next) {
                const auto& span = *next;
                const int length = std::min<int>(span.len, bitmap_.width - span.x);
                for (int i = 0; i < length; ++i)
                    blend(pixel(span.x + i, row_.y()), bytes.data(), 1, ink(0xFFFFFF, span.covers[i]));
            }
        }
    }

    /// Each pixel takes the inset's that is under its centre.
    void copy(const Inset& inset) {
        const Pixels source = Pixels::of(inset.bitmap);
        const map::Transform place = to_pixels_ * inset.place;
        const map::Transform back = place.inverse();
        const map::Box box = bounds_of({0, 0, 1.0 * source.width, 1.0 * source.height}, place);
        const auto within = [](double at, int size) { return static_cast<int>(std::clamp<double>(at, 0, size)); };
        const int left = within(box.x, bitmap_.width);
        const int right = within(box.x + box.width + 1, bitmap_.width);
        const int bottom = within(box.y + box.height + 1, bitmap_.height);
        for (int y = within(box.y, bitmap_.height); y < bottom; ++y) {
            map::Corner from = back({left + 0.5, y + 0.5});
            for (int x = left; x < right; ++x) {
                if (from.x >= 0 && from.y >= 0 && from.x < source.width && from.y < source.height)
                    blend(pixel(x, y), source.at(static_cast<int>(from.x), static_cast<int>(from.y)), 1, 0xFFFFFFFF);
                from = {from.x + back.x.x, from.y + back.x.y};
            }
        }
    }

    /// AGG silently leaves out edges past its limit. This one, in blocks of 4,096, has room for every pixel twice.
    static constexpr unsigned most_cell_blocks = 1 << 14;

    double scale_;
    map::Transform to_pixels_;
    Bitmap bitmap_;
    agg::rasterizer_scanline_aa<agg::rasterizer_sl_clip_dbl> coverage_{most_cell_blocks};
    agg::scanline32_u8 row_;
};

}  // namespace

Bitmap rasterise(const Scene& scene, double scale) {
    SceneRasteriser rasteriser(scene, scale);
    for (const Scene::Item& item : scene.items) std::visit(rasteriser, item);
    return rasteriser.take();
}

std::string png_within(std::size_t most_bytes, double scale, const std::function<Bitmap(double)>& make) {
    while (true) {
        std::string file = encode_png(make(scale));
        if (file.size() <= most_bytes) return file;
        scale *= 0.85 * std::sqrt(static_cast<double>(most_bytes) / static_cast<double>(file.size()));
    }
}

}  // namespace mazekit::draw
