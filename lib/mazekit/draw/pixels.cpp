#include "mazekit/draw/pixels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace mazekit::draw {
namespace {

/// How much of an old row or column goes into a new one.
struct PixelShare {
    int from = 0;
    int to = 0;
    float weight = 0;
};

/// In the order of the new ones, whose weights each add up to 1.
std::vector<PixelShare> pixel_shares(int old_count, int new_count, double step) {
    std::vector<PixelShare> shares;
    for (int to = 0; to < new_count; ++to) {
        const double end = std::min<double>((to + 1) * step, old_count);
        const double start = std::min(to * step, old_count - 1e-3);
        for (int from = static_cast<int>(start); from < end; ++from) {
            const double overlap = std::min(end, from + 1.0) - std::max<double>(start, from);
            shares.push_back({from, to, static_cast<float>(overlap / (end - start))});
        }
    }
    return shares;
}

/// Of two fractions of 255.
std::uint32_t product_8(std::uint32_t a, std::uint32_t b) { return (a * b + (a * b >> 8U) + 0x80) >> 8U; }

/// Of two fractions of 65,535.
std::uint32_t product_16(std::uint32_t a, std::uint32_t b) { return (a * b + (a * b >> 16U) + 0x8000) >> 16U; }

}  // namespace

Bitmap shrink(const Pixels& pixels, int width, int height, map::Corner step) {
    Bitmap small{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    const std::vector<PixelShare> columns = pixel_shares(pixels.width, width, step.x);
    const std::vector<PixelShare> rows = pixel_shares(pixels.height, height, step.y);
    std::vector<std::array<double, 4>> sums(width);
    std::uint8_t* next = small.bytes.data();
    for (auto row = rows.begin(); row != rows.end(); ++row) {
        for (const PixelShare& column : columns) {
            const std::uint8_t* pixel = pixels.at(column.from, row->from);
            const double opacity = row->weight * column.weight * pixel[3];
            std::array<double, 4>& sum = sums[column.to];
            sum[0] += opacity * pixel[0];
            sum[1] += opacity * pixel[1];
            sum[2] += opacity * pixel[2];
            sum[3] += opacity;
        }
        if (row + 1 != rows.end() && row[1].to == row->to) continue;
        for (std::array<double, 4>& sum : sums) {
            const auto rounded = [](double value) {
                return static_cast<std::uint8_t>(static_cast<int>(2 * value + 1) / 2);
            };
            const double share = sum[3] > 0 ? 1 / sum[3] : 0;
            for (int channel = 0; channel < 3; ++channel) *next++ = rounded(sum[channel] * share);
            *next++ = rounded(sum[3]);
            sum = {};
        }
    }
    return small;
}

// It rounds as Qt does, so that a picture equals Tiled's: opacity is multiplied in at 8 bits, and the rest is at 16.
void blend(std::uint8_t* under, const std::uint8_t* over, map::Colour tint) {
    constexpr std::uint32_t widen = 257, whole = 0xFFFF;
    const std::uint32_t fade = (tint & 0xFFU) * widen;
    const std::uint32_t over_opacity = product_16(over[3] * widen, fade);
    if (over_opacity == 0) return;
    const std::uint32_t under_opacity = under[3] * widen;
    const std::uint32_t opacity = over_opacity + product_16(under_opacity, whole - over_opacity);
    for (unsigned channel = 0; channel < 3; ++channel) {
        const std::uint32_t tinted = product_8(product_8(over[channel], over[3]), tint >> (24 - 8 * channel) & 0xFFU);
        const std::uint32_t below = product_16(under[channel] * widen, under_opacity);
        const std::uint32_t sum = product_16(tinted * widen, fade) + product_16(below, whole - over_opacity);
        under[channel] = std::min((sum * 255 + opacity / 2) / opacity, 255U);
    }
    under[3] = (opacity + widen / 2) / widen;
}

}  // namespace mazekit::draw
