#include "mazekit/draw/paint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "mazekit/core/error.hpp"
#include "mazekit/draw/textures.hpp"

namespace mazekit::draw {
namespace {

/// The whole numbers from `first` up to, but not including, `end`.
struct PixelRun {
    int first = 0;
    int end = 0;
};

/// Those of the run whose centres lie after `from`, and not after `to`.
PixelRun centres_between(PixelRun run, double from, double to) {
    constexpr double slack = 1e-7;  // so that rounding errors leave no gap between neighbours
    const auto after = [&](double at) {
        const double next = at + 0.5 + slack;
        return next > run.first ? static_cast<int>(std::min<double>(next, run.end)) : run.first;
    };
    return {after(from), after(to)};
}

/// Those of the run whose centres are in a convex outline, on the line at height `y`.
PixelRun centres_inside(PixelRun run, const std::array<map::Corner, 4>& outline, double y) {
    double left = HUGE_VAL;
    double right = -HUGE_VAL;
    map::Corner from = outline.back();
    for (const map::Corner to : outline) {
        if ((from.y < y) != (to.y < y)) {
            const double x = from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
            left = std::min(left, x);
            right = std::max(right, x);
        }
        from = to;
    }
    return centres_between(run, left, right);
}

/// The corners of a turned rectangle, in 64ths of a pixel, as Qt has them.
std::array<map::Corner, 4> turned_outline(const map::Transform& place, map::Corner size) {
    const auto snapped = [&](map::Corner own) {
        const map::Corner at = place(own);
        return map::Corner{std::floor(64 * at.x + 1e-6) / 64, std::floor(64 * at.y + 1e-6) / 64};
    };
    return {snapped({0, 0}), snapped({size.x, 0}), snapped(size), snapped({0, size.y})};
}

/// Paints sprites on a bitmap. Each pixel takes what lies at its centre.
class SpritePainter {
public:
    SpritePainter(const map::Art& art, double scale, Bitmap& canvas)
        : textures_(art.cutouts),
          from_art_(map::Transform::scale({scale, scale}) * map::Transform::shift({-art.area.x, -art.area.y})),
          is_averaged_(scale < 1),
          canvas_(canvas),
          row_(std::size_t{4} * canvas.width) {}

    void paint(const map::Sprite& sprite) {
        map::Transform place = from_art_ * sprite.place;
        const double enlargement = std::abs(place.determinant());
        if (!std::isnormal(enlargement) || (sprite.tint & 0xFFU) == 0) return;
        const Texture& texture = textures_.of(sprite.cutout, halvings_for(enlargement));
        place.origin = place({texture.box.x, texture.box.y});
        const map::Corner size{texture.box.width, texture.box.height};
        const bool has_area = size.x > 0 && size.y > 0;
        if (!has_area) return;

        const auto extent = [&](int count, double origin, double across, double down) {
            const double from = origin + std::min(across, 0.0) + std::min(down, 0.0);
            return centres_between({0, count}, from, from + std::abs(across) + std::abs(down));
        };
        const PixelRun columns = extent(canvas_.width, place.origin.x, place.x.x * size.x, place.y.x * size.y);
        const PixelRun rows = extent(canvas_.height, place.origin.y, place.x.y * size.x, place.y.y * size.y);
        if (columns.first >= columns.end || rows.first >= rows.end) return;

        const map::Transform back = place.inverse();
        const bool is_upright = place.x.y == 0 && place.y.x == 0;
        const auto outline = is_upright ? std::array<map::Corner, 4>() : turned_outline(place, size);
        for (int y = rows.first; y < rows.end; ++y) {
            const PixelRun run = is_upright ? columns : centres_inside(columns, outline, y + 0.5);
            if (run.first < run.end) paint_run(texture, back, y, run, sprite.tint);
        }
    }

private:
    /// Enough that none of a texture's pixels falls between two of the canvas's.
    [[nodiscard]] int halvings_for(double enlargement) const {
        constexpr int most = 16;
        if (!is_averaged_ || enlargement > 0.999) return 0;
        return std::min((1 - std::ilogb(enlargement * 1.001)) / 2, most);
    }

    void paint_run(const Texture& texture, const map::Transform& back, int y, PixelRun run, map::Colour tint) {
        // Places in the texture have 16 bits of fraction. One that is on an edge belongs to the pixel before it.
        const auto fixed = [](double at) {
            return static_cast<std::int64_t>(at > -1e9 ? std::min(at, 1e9) * 0x1p16 : 0);
        };
        const map::Corner start = back({run.first + 0.5, y + 0.5});
        const map::Corner density = texture.density;
        std::int64_t u = fixed(start.x * density.x) - 1;
        std::int64_t v = fixed(start.y * density.y) - 1;
        const std::int64_t step_u = fixed(back.x.x * density.x);
        const std::int64_t step_v = fixed(back.x.y * density.y);
        const std::int64_t last_u = std::max<std::int64_t>(fixed(texture.box.width * density.x) - 2, 0);
        const std::int64_t last_v = std::max<std::int64_t>(fixed(texture.box.height * density.y) - 2, 0);
        const auto wrapped = [](std::int64_t at, std::int64_t last, int size) {
            const std::int64_t whole = std::clamp<std::int64_t>(at, 0, last) >> 16;
            return whole < size ? whole : whole % size;
        };

        const Pixels pixels = texture.pixels;
        std::uint8_t* under = &canvas_.bytes[4 * (std::size_t(y) * canvas_.width + run.first)];
        const int count = run.end - run.first;
        // Most tiles are neither turned nor scaled, and their pixels are simply taken in order.
        if (step_u == 0x10000 && step_v == 0 && u >= 0 && (u >> 16) + count <= pixels.width) {
            blend(under, pixels.at(u >> 16, wrapped(v, last_v, pixels.height)), count, tint);
            return;
        }
        std::uint8_t* const over = row_.data();
        for (int x = 0; x < count; ++x, u += step_u, v += step_v)
            std::memcpy(over + 4 * x, pixels.at(wrapped(u, last_u, pixels.width), wrapped(v, last_v, pixels.height)),
                        4);
        blend(under, over, count, tint);
    }

    Textures textures_;
    map::Transform from_art_;
    bool is_averaged_;
    Bitmap& canvas_;
    std::vector<std::uint8_t> row_;  ///< of a sprite that is turned or scaled
};

double side_at(double side, double scale) { return std::max(1.0, std::ceil(side * scale - 1e-6)); }

Bitmap paint_unshrunk(const map::Art& art, double scale, double width, double height) {
    Bitmap canvas{static_cast<int>(width), static_cast<int>(height), {}};
    canvas.bytes.resize(std::size_t{4} * canvas.width * canvas.height);
    if (art.background != 0) {
        for (std::size_t at = 0; at < canvas.bytes.size(); ++at) canvas.bytes[at] = art.background >> (24 - at % 4 * 8);
    }
    SpritePainter painter(art, scale, canvas);
    if (art.each_sprite) art.each_sprite([&](const map::Sprite& sprite) { painter.paint(sprite); });
    return canvas;
}

/// How many samples a pixel is averaged from, along each side: two, or enough that no tile falls between them.
double samples_along(const map::Art& art, double scale, double pixels) {
    constexpr double most_samples = 0x1p25;
    const double tile_side = std::sqrt(std::abs(art.from_tiles.determinant())) * scale;
    const double wanted = std::max(2.0, std::ceil(1 / tile_side - 1e-6));
    return std::min(wanted, std::max(1.0, std::floor(std::sqrt(most_samples / pixels))));
}

}  // namespace

Bitmap paint(const map::Art& art, double scale) {
    const double width = side_at(art.area.width, scale);
    const double height = side_at(art.area.height, scale);
    if (width * height > limits::painted_pixels)
        throw UsageError(
            fmt::format("a picture of {} by {} is past the limit of {} pixels", width, height, limits::painted_pixels));
    const double fine_scale = std::min(1.0, scale * samples_along(art, scale, width * height));
    if (fine_scale <= scale) return paint_unshrunk(art, scale, width, height);
    // A sample outside the area would make the edge translucent.
    const auto samples_in = [&](double side) { return std::max(1.0, std::floor(side * fine_scale + 0.5)); };
    const Bitmap fine = paint_unshrunk(art, fine_scale, samples_in(art.area.width), samples_in(art.area.height));
    const double step = fine_scale / scale;
    return shrink(Pixels::of(fine), static_cast<int>(width), static_cast<int>(height), {step, step});
}

}  // namespace mazekit::draw
