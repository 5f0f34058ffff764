#include "gif_encoder.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>

#include "mazekit/core/error.hpp"

namespace mazekit::tools {
namespace {

void check_gif(int result) {
    if (result != GIF_OK) throw UsageError("the GIF could not be encoded");
}

int append_bytes(GifFileType* gif, const GifByteType* bytes, int size) {
    static_cast<std::string*>(gif->UserData)->append(bytes, bytes + size);
    return size;
}

/// With room for the transparent index, if there is any.
int bits_for(const std::vector<std::uint8_t>& palette) {
    return std::clamp(static_cast<int>(std::bit_width(palette.size() / 3)), 2, 8);
}

/// An image's compressed pixels go in blocks that each start with their length.
void put_blocks(GifFileType* gif, std::span<const std::uint8_t> bytes) {
    std::array<GifByteType, 256> block{};
    for (; !bytes.empty(); bytes = bytes.subspan(block[0])) {
        block[0] = static_cast<GifByteType>(std::min<std::size_t>(bytes.size(), 255));
        std::copy_n(bytes.begin(), block[0], block.begin() + 1);
        check_gif(EGifPutCodeNext(gif, block.data()));
    }
    check_gif(EGifPutCodeNext(gif, nullptr));
}

/// The ends are one past the last pixel.
struct Window {
    int left, top, right, bottom;
};

/// The smallest that holds every difference. A frame cannot be empty, so with none it is one pixel.
Window changed_window(const std::vector<std::uint8_t>& before, const std::vector<std::uint8_t>& after, int width) {
    const int height = static_cast<int>(after.size()) / width;
    if (before.empty()) return {0, 0, width, height};
    Window window{width, height, 0, 0};
    for (int y = 0; y < height; ++y) {
        const std::uint8_t *old_row = &before[std::size_t{1} * y * width], *row = &after[std::size_t{1} * y * width];
        if (std::memcmp(old_row, row, width) == 0) continue;
        int left = 0, right = width;
        while (left < window.left && old_row[left] == row[left]) ++left;
        while (right > window.right && old_row[right - 1] == row[right - 1]) --right;
        window = {left, std::min(window.top, y), right, y + 1};
    }
    return window.bottom > 0 ? window : Window{0, 0, 1, 1};
}

}  // namespace

GifEncoder::GifEncoder(int width, int height, const std::vector<std::uint8_t>& palette)
    : gif_(EGifOpen(&bytes_, append_bytes, nullptr)),
      width_(width),
      transparent_(palette.size() / 3 < 256 ? static_cast<int>(palette.size() / 3) : NO_TRANSPARENT_COLOR),
      lzw_(bits_for(palette), static_cast<std::uint8_t>(transparent_)) {
    assert(palette.size() / 3 <= 256);
    if (gif_ == nullptr) throw std::bad_alloc();
    const int bits = bits_for(palette);
    std::array<GifColorType, 256> colours{};
    std::memcpy(colours.data(), palette.data(), palette.size());
    const ColorMapObject map{1 << bits, bits, false, colours.data()};
    EGifSetGifVersion(gif_, true);
    check_gif(EGifPutScreenDesc(gif_, width, height, 8, 0, &map));

    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    check_gif(EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE));
    check_gif(EGifPutExtensionBlock(gif_, application.size(), application.data()));
    check_gif(EGifPutExtensionBlock(gif_, loop_for_ever.size(), loop_for_ever.data()));
    check_gif(EGifPutExtensionTrailer(gif_));
}

GifEncoder::~GifEncoder() {
    if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
}

void GifEncoder::add(const std::vector<std::uint8_t>& pixels, int hundredths) {
    assert(shown_.empty() || pixels.size() == shown_.size());
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, transparent_};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check_gif(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

    const auto [left, top, right, bottom] = changed_window(shown_, pixels, width_);
    check_gif(EGifPutImageDesc(gif_, left, top, right - left, bottom - top, false, nullptr));
    const bool can_skip = !shown_.empty() && transparent_ != NO_TRANSPARENT_COLOR;
    shown_.resize(pixels.size());
    const auto width = static_cast<std::size_t>(right - left);
    const auto unchanged = static_cast<std::uint8_t>(transparent_);
    changes_.assign(width * (bottom - top), unchanged);
    for (int y = top; y < bottom; ++y) {
        const std::size_t start = std::size_t{1} * y * width_ + left;
        const std::uint8_t* const row = &pixels[start];
        if (can_skip && std::memcmp(row, &shown_[start], width) == 0) continue;
        std::transform(
            row, row + width, &shown_[start], &changes_[width * (y - top)],
            [=](std::uint8_t now, std::uint8_t before) { return can_skip && now == before ? unchanged : now; });
        std::memcpy(&shown_[start], row, width);
    }
    put_blocks(gif_, lzw_.compress(changes_));
}

std::string GifEncoder::finish() {
    check_gif(EGifCloseFile(std::exchange(gif_, nullptr), nullptr));
    return std::move(bytes_);
}

}  // namespace mazekit::tools
