#include "mazekit/map/formats/tile_data.hpp"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>
#include <cstring>
#include <span>

#include "mazekit/core/text.hpp"

namespace mazekit::map {
namespace {

static_assert(std::endian::native == std::endian::little, "encoded tiles are read in place");

bool is_blank(char byte) { return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r'; }

/// Fills `values` from numbers with commas between, and counts them, even past its size. It leaves `at` on the first
/// thing that does not belong; the text must end in one, as a string's final NUL is.
std::size_t parse_csv(const char*& at, const char* end, std::vector<std::uint32_t>& values) {
    std::size_t count = 0;
    for (const char* next = at;;) {
        // Most of most layers is empty, and `values` starts as zeros.
        for (; end - next >= 8 && std::memcmp(next, "0,0,0,0,", 8) == 0; next += 8) count += 4;
        while (is_blank(*next)) ++next;
        at = next;
        std::uint64_t value = 0;
        for (; is_digit(*next) && value <= UINT32_MAX; ++next) value = 10 * value + static_cast<unsigned>(*next - '0');
        if (next == at || value > UINT32_MAX) return count;
        if (count < values.size()) values[count] = static_cast<std::uint32_t>(value);
        ++count;
        while (is_blank(*next)) ++next;
        at = next;
        if (*next++ != ',') return count;
    }
}

std::size_t offset_in_csv(const std::string& text, std::size_t at, std::size_t index) {
    for (; index > 0; --index) at = text.find(',', at) + 1;
    return text.find_first_not_of(" \t\r\n", at);
}

constexpr std::size_t too_many = SIZE_MAX;

/// These give how many bytes the data holds, or `too_many` if they do not fit, or nothing if it is damaged.
std::optional<std::size_t> inflate_into(std::string& packed, std::span<std::byte> bytes) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()), .avail_in = static_cast<uInt>(packed.size())};
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
    const int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result == Z_STREAM_END) return stream.total_out;
    return result == Z_BUF_ERROR && stream.avail_in > 0 ? std::optional(too_many) : std::nullopt;
}

std::optional<std::size_t> unzstd_into(const std::string& packed, std::span<std::byte> bytes) {
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_isError(size) == 0) return size;
    const auto stated = ZSTD_getFrameContentSize(packed.data(), packed.size());
    return stated > bytes.size() && stated < ZSTD_CONTENTSIZE_ERROR ? std::optional(too_many) : std::nullopt;
}

/// Gives how many tiles there are, or `too_many`.
std::size_t read_encoded(const Spot& spot, const std::string& text, const std::string& compression,
                         std::vector<std::uint32_t>& values) {
    std::optional<std::string> packed = decode_base64(text);
    if (!packed) throw BadMap(spot, "the layer's data is not base64");
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(values));
    std::optional<std::size_t> size = packed->size();
    if (compression == "zlib" || compression == "gzip") {
        size = inflate_into(*packed, bytes);
    } else if (compression == "zstd") {
        size = unzstd_into(*packed, bytes);
    } else if (compression.empty()) {
        std::memcpy(bytes.data(), packed->data(), std::min(bytes.size(), packed->size()));
    } else {
        throw BadMap(spot, fmt::format("the compression {} is none of zlib, gzip and zstd", quote(compression)));
    }
    if (size == too_many) return too_many;
    if (!size || *size % sizeof(std::uint32_t) != 0)
        throw BadMap(spot, fmt::format("the layer's {} data is damaged", compression.empty() ? "base64" : compression));
    return *size / sizeof(std::uint32_t);
}

}  // namespace

std::optional<std::string> decode_base64(std::string_view text) {
    using Bytes = boost::archive::iterators::transform_width<
        boost::archive::iterators::binary_from_base64<std::string::const_iterator>, 8, 6>;
    std::string digits(trim_end(text, "= \t\r\n"));
    std::erase_if(digits, is_blank);
    if (!std::ranges::all_of(digits, [](char digit) { return is_alphanumeric_or(digit, "+/"); })) return std::nullopt;
    std::string bytes(digits.size() * 3 / 4, '\0');
    std::copy_n(Bytes(digits.cbegin()), bytes.size(), bytes.begin());
    return bytes;
}

TileNumbers read_tile_numbers(const Document& document, const Json& layer, const Json& data, std::size_t count) {
    TileNumbers numbers{std::vector<std::uint32_t>(count), [offset = layer.offset()](std::size_t) { return offset; }};
    const std::string &text = document.source->text, &encoding = layer["encoding"].text();
    std::size_t found = data.items().size();
    if (data.is_string() && encoding == "base64") {
        found = read_encoded(document.at(layer), data.text(), layer["compression"].text(), numbers.values);
    } else if (data.is_string() && encoding == "csv") {
        const char* at = data.text().c_str();
        found = parse_csv(at, at + data.text().size(), numbers.values);
        if (*at != '\0') throw BadMap(document.at(layer), "the layer's data is not numbers with commas between");
    } else if (!data.is_array()) {
        throw BadMap(document.at(layer),
                     data.is_null() ? "the layer has no data"
                                    : fmt::format("the encoding {} is neither csv nor base64", quote(encoding)));
    } else if (found == 0) {
        const char* at = &text[data.offset() + 1];
        found = parse_csv(at, text.data() + text.size(), numbers.values);
        if (*at != ']' && *at != '<') {
            const std::string_view rest(at, text.data() + text.size());
            throw BadMap({document.source, text.size() - rest.size()},
                         fmt::format("{} is not a tile's number, or has no comma before it",
                                     quote(rest.substr(0, std::max<std::size_t>(rest.find_first_of(",\n<]"), 1)))));
        }
        numbers.offset_of = [source = document.source, first = data.offset() + 1](std::size_t i) {
            return offset_in_csv(source->text, first, i);
        };
    } else if (found == count) {
        for (std::size_t i = 0; i < count; ++i) {
            const double value = data.items()[i].number(-1);
            if (value < 0 || value > UINT32_MAX || value != std::floor(value))
                throw BadMap(document.at(data.items()[i]), brief(data.items()[i]) + " is not a tile's number");
            numbers.values[i] = static_cast<std::uint32_t>(value);
        }
        numbers.offset_of = [data](std::size_t i) { return data.items()[i].offset(); };
    }
    if (found == count) return numbers;
    throw BadMap(document.at(layer), fmt::format("the layer's size makes {}, but its data has {}",
                                                 counted(count, "tile"), found == too_many ? "more" : grouped(found)));
}

}  // namespace mazekit::map
