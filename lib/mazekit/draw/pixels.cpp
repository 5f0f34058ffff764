#include "mazekit/draw/pixels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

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

/// Like product_16(), but rounded as Qt does for what is already painted.
std::uint32_t with_opacity(std::uint32_t colour, std::uint32_t opacity) {
    const std::uint32_t product = colour * opacity >> 16U;
    return product + (product >> 15U);
}

/// 255 / `opacity`. On x86 it is from the processor's estimate, as Qt's is, which decides how halves are rounded.
float undoing_of(float opacity) {
#ifdef __SSE__
    const float estimate = _mm_cvtss_f32(_mm_rcp_ss(_mm_set_ss(opacity)));
    return (2 * estimate - estimate * (estimate * opacity)) * 255;
#else
    return 255 / opacity;
#endif
}

/// `is_backed` tells that the pixel underneath is opaque, and needs no multiplying.
void blend_pixel(std::uint8_t* under, const std::uint8_t* over, map::Colour tint, bool is_backed) {
    constexpr std::uint32_t widen = 257, whole = 0xFFFF;
    const std::uint32_t fade = (tint & 0xFFU) * widen;
    const std::uint32_t over_opacity = product_16(over[3] * widen, fade);
    const std::uint32_t under_opacity = under[3] * widen;
    const std::uint32_t opacity = over_opacity + product_16(under_opacity, whole - over_opacity);
    if (opacity == 0) return;
    for (unsigned channel = 0; channel < 3; ++channel) {
        const std::uint32_t tinted = product_8(product_8(over[channel], over[3]), tint >> (24 - 8 * channel) & 0xFFU);
        std::uint32_t below = under[channel] * widen;
        if (!is_backed) below = with_opacity(below, under_opacity);
        const std::uint32_t sum = product_16(tinted * widen, fade) + product_16(below, whole - over_opacity);
        if (opacity == whole) {
            under[channel] = (sum + widen / 2) / widen;
        } else {
            under[channel] = std::min(std::lrint(static_cast<float>(sum) * undoing_of(opacity)), 255L);
        }
    }
    under[3] = (opacity + widen / 2) / widen;
}

/// Qt takes so many pixels together, and how it rounds one depends on the others.
constexpr int blend_group = 8;

bool has_opacity(const std::uint8_t* group, std::uint8_t opacity) {
    unsigned differences = 0;
#pragma GCC unroll 8
    for (int x = 0; x < blend_group; ++x) differences |= group[4 * x + 3] ^ opacity;
    return differences == 0;
}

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
void blend(std::uint8_t* under, const std::uint8_t* over, int count, map::Colour tint) {
    const bool is_plain = tint == 0xFFFFFFFF;
    for (; count > 0; count -= blend_group, under += 4 * blend_group, over += 4 * blend_group) {
        const bool is_full = count >= blend_group;
        if (is_full && is_plain && has_opacity(over, 255)) {
            std::memcpy(under, over, 4 * blend_group);
            continue;
        }
        const bool is_backed = is_full && has_opacity(under, 255);
        if (is_backed && has_opacity(over, 0)) continue;
        for (int at = 0; at < 4 * std::min(count, blend_group); at += 4) {
            if (is_plain && over[at + 3] == 255) {
                std::memcpy(under + at, over + at, 4);
            } else if (over[at + 3] != 0 || under[at + 3] != 255) {
                blend_pixel(under + at, over + at, tint, is_backed);
            }
        }
    }
}

}  // namespace mazekit::draw
