#include "mazekit/core/image.hpp"

#include <webp/decode.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <map>
#include <memory>
#include <pugixml.hpp>
#include <system_error>

#include "mazekit/core/limits.hpp"

// stb_image inflates all of a PNG's data, however little its header promises. A pixel takes at most 8 bytes.
#define STBI_REALLOC(block, size) \
    (std::size_t(size) > 9 * mazekit::limits::image_pixels ? nullptr : std::realloc(block, size))
#define STBI_MALLOC(size) std::calloc(size, 1)  // a file that ends early leaves pixels unwritten
#define STBI_FREE(block) std::free(block)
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
#include "mazekit/core/text.hpp"

namespace mazekit {
namespace {

constexpr std::string_view xml_blanks = " \t\r\n";

std::optional<ImageSize> raster_size(std::string_view header) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(header.data());
    ImageSize size;
    if (stbi_info_from_memory(bytes, static_cast<int>(header.size()), &size.width, &size.height, nullptr) != 0)
        return size;
    if (WebPGetInfo(bytes, header.size(), &size.width, &size.height) != 0) return size;
    return std::nullopt;
}

std::optional<DecodedImage> decode_raster(std::string_view file, ImageSize size) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.data());
    const std::size_t count = std::size_t{4} * size.width * size.height;
    if (WebPGetInfo(bytes, file.size(), nullptr, nullptr) != 0) {
        DecodedImage image{size, std::vector<std::uint8_t>(count)};
        if (WebPDecodeRGBAInto(bytes, file.size(), image.bytes.data(), count, 4 * size.width) == nullptr)
            return std::nullopt;
        return image;
    }
    ImageSize found;
    const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes, static_cast<int>(file.size()), &found.width, &found.height, nullptr, 4),
        stbi_image_free);
    if (!pixels || found.width != size.width || found.height != size.height) return std::nullopt;
    return DecodedImage{size, {pixels.get(), pixels.get() + count}};
}

/// The width and height in a `viewBox`, or zeros.
std::pair<double, double> view_box_size(std::string text) {
    std::ranges::replace_if(text, [](char byte) { return byte == ',' || contains(xml_blanks, byte); }, ' ');
    std::vector<std::string> numbers = split(text, ' ');
    std::erase(numbers, "");
    if (numbers.size() != 4) return {0, 0};
    return {parse_number(numbers[2]).value_or(0), parse_number(numbers[3]).value_or(0)};
}

/// An SVG's `width` or `height` in whole pixels, or 0 if it does not tell. `in_view_box` is what 100% means.
int svg_pixels(std::string_view length, double in_view_box) {
    constexpr double inch = 96;
    constexpr double most_pixels = 1e9;
    const std::map<std::string_view, double> units{{"", 1},
                                                   {"px", 1},
                                                   {"in", inch},
                                                   {"cm", inch / 2.54},
                                                   {"mm", inch / 25.4},
                                                   {"pc", inch / 6},
                                                   {"pt", inch / 72},
                                                   {"%", in_view_box / 100}};
    length = trim(length, xml_blanks);
    if (length.empty() || length == "auto") length = "100%";
    const std::size_t number_size = length.find_last_of("0123456789") + 1;
    const auto unit = units.find(length.substr(number_size));
    if (unit == units.end()) return 0;
    const double pixels = parse_number(length.substr(0, number_size)).value_or(0) * unit->second;
    return pixels > 0 && pixels < most_pixels ? static_cast<int>(std::lround(pixels)) : 0;
}

std::optional<ImageSize> svg_size(std::string_view header) {
    pugi::xml_document document;
    const bool is_whole = document.load_buffer(header.data(), header.size());
    // What comes before the end of a header is still parsed. A child shows that all the attributes are there.
    const pugi::xml_node svg = document.child("svg");
    if (!is_whole && !svg.first_child()) return std::nullopt;
    const auto [width, height] = view_box_size(svg.attribute("viewBox").value());
    return ImageSize{svg_pixels(svg.attribute("width").value(), width),
                     svg_pixels(svg.attribute("height").value(), height)};
}

}  // namespace

std::optional<ImageSize> read_image_size(const std::string& path) {
    constexpr std::size_t most_header_bytes = 1 << 16;  // a palette or a colour profile may come first
    if (file_identity(path).empty()) return std::nullopt;
    std::string header;
    try {
        InputFile(path).read_more(header, most_header_bytes);
    } catch (const std::system_error&) {
        return std::nullopt;
    }
    std::optional<ImageSize> size = raster_size(header);
    if (!size) size = svg_size(header);
    if (!size || size->width <= 0 || size->height <= 0) return std::nullopt;
    return size;
}

std::optional<DecodedImage> decode_image(const std::string& path, std::size_t most_pixels) {
    if (file_identity(path).empty()) return std::nullopt;
    std::optional<std::string> file;
    try {
        file = InputFile(path).read_all(limits::file_bytes);
    } catch (const std::system_error&) {
        return std::nullopt;
    }
    std::optional<ImageSize> size = file ? raster_size(*file) : std::nullopt;
    if (!size || size->height == INT_MIN) return std::nullopt;
    size->height = std::abs(size->height);  // a BMP may be stored from the top down
    if (size->width <= 0 || size->height == 0) return std::nullopt;
    if (std::uint64_t(size->width) * size->height > most_pixels) return std::nullopt;
    return decode_raster(*file, *size);
}

}  // namespace mazekit
