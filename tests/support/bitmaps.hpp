#pragma once

#include <algorithm>
#include <cstdlib>

#include "mazekit/core/image.hpp"
#include "mazekit/core/limits.hpp"
#include "mazekit/draw/paint.hpp"
#include "mazekit/map/load/level_files.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {

/// `colour_at(x, y)` gives each pixel.
template <class ColourAt>
draw::Bitmap bitmap_of(int width, int height, ColourAt colour_at) {
    draw::Bitmap bitmap{width, height, {}};
    for (int at = 0; at < width * height; ++at) {
        const map::Colour colour = colour_at(at % width, at / width);
        for (const unsigned shift : {24, 16, 8, 0}) bitmap.bytes.push_back(colour >> shift);
    }
    return bitmap;
}

inline map::Colour pixel_of(const draw::Bitmap& bitmap, int x, int y) {
    map::Colour colour = 0;
    for (int channel = 0; channel < 4; ++channel)
        colour = colour << 8U | bitmap.bytes.at(4 * (y * bitmap.width + x) + channel);
    return colour;
}

inline draw::Bitmap read_bitmap(const std::string& path) {
    const std::optional<DecodedImage> image = decode_image(path, limits::image_pixels);
    REQUIRE_MESSAGE(image.has_value(), path);
    return {image->size.width, image->size.height, image->bytes};
}

/// That of a file's last level.
inline std::shared_ptr<const map::Art> art_of(const std::string& path, bool wants_art = true) {
    Findings findings;
    map::LevelPtr level;
    const map::LevelFiles found = map::find_levels({.selection = {{path}}, .wants_art = wants_art}, findings);
    found.files.at(0).read_wanted([&](map::LevelPtr read) { level = std::move(read); }, findings);
    REQUIRE_MESSAGE(level != nullptr, messages(findings));
    return level->art;
}

/// How many bytes differ by more than `allowed`. The sizes must be the same.
inline int count_differences(const draw::Bitmap& one, const draw::Bitmap& other, int allowed = 0) {
    REQUIRE(one.width == other.width);
    REQUIRE(one.height == other.height);
    int count = 0;
    for (std::size_t at = 0; at < one.bytes.size(); ++at) count += std::abs(one.bytes[at] - other.bytes[at]) > allowed;
    return count;
}

}  // namespace mazekit::test
