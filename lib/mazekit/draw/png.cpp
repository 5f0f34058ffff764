#include <zlib.h>

#include <cstring>
#include <memory>
#include <new>

#include "mazekit/draw/paint.hpp"

namespace mazekit::draw {
namespace {

std::string big_endian(std::uint32_t number) {
    return {char(number >> 24U), char(number >> 16U), char(number >> 8U), char(number)};
}

void add_png_chunk(std::string& file, std::string_view type, std::string_view data) {
    file += big_endian(data.size());
    const std::size_t start = file.size();
    file += type;
    file += data;
    file += big_endian(crc32(0, reinterpret_cast<const Bytef*>(&file[start]), file.size() - start));
}

bool is_all_opaque(const Bitmap& bitmap) {
    for (std::size_t at = 3; at < bitmap.bytes.size(); at += 4) {
        if (bitmap.bytes[at] != 255) return false;
    }
    return true;
}

/// Rows are not filtered: tiles repeat exactly, which deflate finds by itself.
void add_png_rows(std::string& file, const Bitmap& bitmap, std::size_t channels) {
    constexpr int level = 3;  // the best of zlib's fast ones
    z_stream stream{};
    if (deflateInit(&stream, level) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, deflateEnd);
    const std::size_t width = bitmap.width;
    std::vector<Bytef> row(1 + channels * width + 1);  // the filter's number, the pixels, and room for a last opacity
    std::string packed(1 << 16, '\0');
    for (int y = 0; y < bitmap.height; ++y) {
        const std::uint8_t* pixels = &bitmap.bytes[4 * width * y];
        Bytef* const first = &row[1];
        for (std::size_t x = 0; x < width; ++x) std::memcpy(first + channels * x, pixels + 4 * x, 4);
        stream.next_in = row.data();
        stream.avail_in = row.size() - 1;
        do {
            stream.next_out = reinterpret_cast<Bytef*>(packed.data());
            stream.avail_out = packed.size();
            deflate(&stream, y + 1 == bitmap.height ? Z_FINISH : Z_NO_FLUSH);
            const std::size_t size = packed.size() - stream.avail_out;
            if (size > 0) add_png_chunk(file, "IDAT", {packed.data(), size});
        } while (stream.avail_out == 0);
    }
}

}  // namespace

std::string encode_png(const Bitmap& bitmap) {
    constexpr char rgb = 2, rgba = 6;
    const bool is_opaque = is_all_opaque(bitmap);
    const std::string format{8, is_opaque ? rgb : rgba, 0, 0, 0};
    std::string file = "\x89PNG\r\n\x1a\n";
    add_png_chunk(file, "IHDR", big_endian(bitmap.width) + big_endian(bitmap.height) + format);
    add_png_rows(file, bitmap, is_opaque ? 3 : 4);
    add_png_chunk(file, "IEND", "");
    return file;
}

}  // namespace mazekit::draw
