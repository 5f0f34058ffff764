#include "mazekit/core/image.hpp"

#include <system_error>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <stb/stb_image.h>

#include "mazekit/core/input.hpp"
#include "mazekit/core/paths.hpp"

namespace mazekit {

std::optional<ImageSize> read_image_size(const std::string& path) {
    constexpr std::size_t most_header_bytes = 1 << 16;  // a palette or a colour profile may come first
    if (file_identity(path).empty()) return std::nullopt;
    std::string header;
    try {
        InputFile(path).read_more(header, most_header_bytes);
    } catch (const std::system_error&) {
        return std::nullopt;
    }
    ImageSize size;
    const int is_read = stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(header.data()),
                                              static_cast<int>(header.size()), &size.width, &size.height, nullptr);
    if (is_read == 0 || size.width <= 0 || size.height <= 0) return std::nullopt;
    return size;
}

}  // namespace mazekit
