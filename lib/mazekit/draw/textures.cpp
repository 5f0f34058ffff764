#include "mazekit/draw/textures.hpp"

#include <algorithm>
#include <cmath>

#include "mazekit/core/image.hpp"

namespace mazekit::draw {
namespace {

Bitmap make_hatching() {
    constexpr int side = 8;
    Bitmap bitmap{side, side, {}};
    for (int at = 0; at < side * side; ++at) {
        const bool is_line = (at % side + at / side) % side < 2;
        const std::uint8_t grey = is_line ? 96 : 200;
        bitmap.bytes.insert(bitmap.bytes.end(), {grey, grey, grey, 255});
    }
    return bitmap;
}

void clear_colour(Bitmap& image, map::Colour colour) {
    for (std::size_t at = 0; at < image.bytes.size(); at += 4) {
        std::uint8_t* pixel = &image.bytes[at];
        if (map::Colour(pixel[0] << 16U | pixel[1] << 8U | pixel[2]) == colour >> 8U) pixel[3] = 0;
    }
}

/// For a cutout that is a whole image, when that was not decoded.
map::Box presumed_part(const std::string& path) {
    const ImageSize size = read_image_size(path).value_or(ImageSize{32, 32});
    return {0, 0, static_cast<double>(size.width), static_cast<double>(size.height)};
}

}  // namespace

Textures::Textures(const std::vector<map::Cutout>& cutouts) : cutouts_(cutouts), made_(cutouts.size()) {}

const Texture& Textures::of(std::uint32_t cutout, int halvings) {
    std::vector<Texture>& made = made_.at(cutout);
    if (made.empty()) made.push_back(cut(cutouts_[cutout]));
    if (std::ssize(made) <= halvings) made.resize(halvings + 1);
    if (made[halvings].pixels.first == nullptr) made[halvings] = halved(made[0], halvings);
    return made[halvings];
}

Texture Textures::cut(const map::Cutout& cutout) {
    static const Bitmap white{1, 1, {255, 255, 255, 255}};
    static const Bitmap hatching = make_hatching();
    map::Box part = cutout.part;
    const auto filled_with = [&](const Bitmap& pattern) {
        const map::Box box{0, 0, part.width * cutout.repeats.x, part.height * cutout.repeats.y};
        return Texture{Pixels::of(pattern), box, {1, 1}};
    };
    if (cutout.path.empty()) return filled_with(white);

    const Bitmap& image = image_of(cutout);
    if (part.width == 0 && image.bytes.empty()) part = presumed_part(cutout.path);
    if (part.width == 0) part = {0, 0, static_cast<double>(image.width), static_cast<double>(image.height)};
    const auto within = [](double at, int size) {
        return at > 0 ? static_cast<int>(std::round(std::min<double>(at, size))) : 0;
    };
    const int left = within(part.x, image.width);
    const int top = within(part.y, image.height);
    const int width = within(part.x + part.width, image.width) - left;
    const int height = within(part.y + part.height, image.height) - top;
    if (width <= 0 || height <= 0) return filled_with(hatching);
    const map::Box box{left - std::round(part.x), top - std::round(part.y), width * cutout.repeats.x,
                       height * cutout.repeats.y};
    return {{Pixels::of(image).at(left, top), width, height, image.width}, box, {1, 1}};
}

Texture Textures::halved(const Texture& whole, int halvings) {
    const Pixels& pixels = whole.pixels;
    const std::size_t count = std::size_t(pixels.width) * pixels.height;
    if (count > left_to_shrink_) return whole;
    left_to_shrink_ -= count;
    const int width = std::max(pixels.width >> halvings, 1);
    const int height = std::max(pixels.height >> halvings, 1);
    const map::Corner step{static_cast<double>(pixels.width) / width, static_cast<double>(pixels.height) / height};
    shrunk_.push_back(shrink(pixels, width, height, step));
    return {Pixels::of(shrunk_.back()), whole.box, {1 / step.x, 1 / step.y}};
}

const Bitmap& Textures::image_of(const map::Cutout& cutout) {
    const auto [known, is_new] = images_.try_emplace({cutout.path, cutout.transparent});
    Bitmap& image = known->second;
    if (!is_new) return image;
    if (auto decoded = decode_image(cutout.path, std::min(limits::image_pixels, left_to_decode_))) {
        image = {decoded->size.width, decoded->size.height, std::move(decoded->bytes)};
        left_to_decode_ -= image.bytes.size() / 4;
        if (cutout.transparent) clear_colour(image, *cutout.transparent);
    }
    return image;
}

}  // namespace mazekit::draw
