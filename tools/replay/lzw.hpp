#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace mazekit::tools {

/// GIF's LZW compression, for frames that are nearly all one pixel value. It crosses a run of that value in one step,
/// where giflib's own takes a step a pixel, which was most of the time of an export.
class Lzw {
public:
    /// Each pixel fits in `bits`, which is at least 2.
    Lzw(int bits, std::uint8_t common);

    /// There must be at least one pixel. The bytes last until the next call.
    const std::vector<std::uint8_t>& compress(std::span<const std::uint8_t> pixels);

private:
    void start_table();
    void put(unsigned code);

    int pixel_bits_;
    std::uint8_t common_;
    unsigned clear_code_;

    std::vector<std::uint16_t> longer_;  ///< by a phrase's code and a pixel: the code of both together, or 0
    std::vector<std::size_t> added_;     ///< the places in that table which are in use
    std::vector<unsigned> runs_;         ///< the codes of one common pixel, of two, and so on

    int code_bits_ = 0;
    std::uint32_t unwritten_ = 0;
    int unwritten_bits_ = 0;
    std::vector<std::uint8_t> bytes_;
};

}  // namespace mazekit::tools
