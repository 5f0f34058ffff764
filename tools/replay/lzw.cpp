#include "lzw.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

namespace mazekit::tools {
namespace {

constexpr unsigned most_codes = 4096;

/// How many of the pixels, from the first on, are the same.
std::size_t run_length(std::span<const std::uint8_t> pixels) {
    constexpr std::size_t stride = 16;
    std::size_t length = 1;
    while (length + stride <= pixels.size() && std::memcmp(&pixels[length - 1], &pixels[length], stride) == 0)
        length += stride;
    while (length < pixels.size() && pixels[length] == pixels[0]) ++length;
    return length;
}

}  // namespace

Lzw::Lzw(int bits, std::uint8_t common)
    : pixel_bits_(bits), common_(common), clear_code_(1U << bits), longer_(most_codes << bits) {
    assert(bits >= 2 && common < clear_code_);
}

void Lzw::start_table() {
    for (const std::size_t place : added_) longer_[place] = 0;
    added_.clear();
    runs_ = {common_};
    code_bits_ = pixel_bits_ + 1;
}

void Lzw::put(unsigned code) {
    unwritten_ |= code << unwritten_bits_;
    for (unwritten_bits_ += code_bits_; unwritten_bits_ >= 8; unwritten_bits_ -= 8, unwritten_ >>= 8)
        bytes_.push_back(static_cast<std::uint8_t>(unwritten_));
}

const std::vector<std::uint8_t>& Lzw::compress(std::span<const std::uint8_t> pixels) {
    assert(!pixels.empty());
    bytes_.clear();
    unwritten_ = unwritten_bits_ = 0;
    start_table();
    put(clear_code_);
    for (std::size_t at = 0; at < pixels.size();) {
        // The longest phrase in the table that starts here.
        const std::size_t run =
            pixels[at] == common_ ? run_length(pixels.subspan(at, std::min(runs_.size(), pixels.size() - at))) : 0;
        unsigned code = run > 0 ? runs_[run - 1] : pixels[at];
        at += std::max<std::size_t>(run, 1);
        while (at < pixels.size() && longer_[code << pixel_bits_ | pixels[at]] != 0)
            code = longer_[code << pixel_bits_ | pixels[at++]];
        put(code);

        const unsigned new_code = clear_code_ + 2 + added_.size();
        if (new_code == most_codes) {
            put(clear_code_);
            start_table();
            continue;
        }
        if (new_code == 1U << code_bits_) ++code_bits_;
        if (at == pixels.size()) break;
        added_.push_back(code << pixel_bits_ | pixels[at]);
        longer_[added_.back()] = new_code;
        if (code == runs_.back() && pixels[at] == common_) runs_.push_back(new_code);
    }
    put(clear_code_ + 1);  // the end
    if (unwritten_bits_ > 0) bytes_.push_back(static_cast<std::uint8_t>(unwritten_));
    return bytes_;
}

}  // namespace mazekit::tools
