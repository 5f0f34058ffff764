#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lzw.hpp"

struct GifFileType;

namespace mazekit::tools {

/// Makes an animated GIF that loops. Each frame stores only what differs from the one before. Failures are UsageError.
class GifEncoder {
public:
    /// `palette` is red, green and blue for each of at most 256 colours.
    GifEncoder(int width, int height, const std::vector<std::uint8_t>& palette);
    GifEncoder(const GifEncoder&) = delete;
    GifEncoder& operator=(const GifEncoder&) = delete;
    ~GifEncoder();

    /// `pixels` index the palette, row by row. The frame stays for `hundredths` of a second.
    void add(const std::vector<std::uint8_t>& pixels, int hundredths);

    /// The whole file.
    std::string finish();

private:
    std::string bytes_;
    GifFileType* gif_;
    int width_;
    int transparent_;                    ///< the first index past the palette, if there is one
    std::vector<std::uint8_t> shown_;    ///< empty before the first frame
    std::vector<std::uint8_t> changes_;  ///< a frame's window, transparent where it is as shown
    Lzw lzw_;
};

}  // namespace mazekit::tools
