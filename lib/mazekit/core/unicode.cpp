#include "mazekit/core/unicode.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace mazekit {
namespace {

struct CodePoint {
    utf8proc_int32_t value;  ///< -1 for a byte that is not UTF-8
    std::size_t size;
};

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

CodePoint first_code_point(std::string_view text) {
    if (static_cast<unsigned char>(text.front()) < 0x80) return {text.front(), 1};
    utf8proc_int32_t value = -1;
    const auto size = utf8proc_iterate(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &value);
    return size > 0 ? CodePoint{value, static_cast<std::size_t>(size)} : CodePoint{-1, 1};
}

template <class Visit>
void each_code_point(std::string_view text, Visit visit) {
    while (!text.empty()) {
        const CodePoint point = first_code_point(text);
        visit(point.value, text.substr(0, point.size));
        text.remove_prefix(point.size);
    }
}

bool steers_display(int point) {
    return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x2028 && point <= 0x202E) ||
           (point >= 0x2066 && point <= 0x2069) || point == 0xFEFF || point == 0xFFFE || point == 0xFFFF;
}

/// How many bytes at the start are ASCII. It takes many at a time, since most files have nothing else.
std::size_t ascii_length(std::string_view text) {
    constexpr std::uint64_t high_bits = 0x8080'8080'8080'8080;
    std::size_t length = 0;
    for (std::array<std::uint64_t, 4> words{}; length + sizeof words <= text.size(); length += sizeof words) {
        std::memcpy(words.data(), &text[length], sizeof words);
        if (((words[0] | words[1] | words[2] | words[3]) & high_bits) != 0) break;
    }
    while (length < text.size() && static_cast<unsigned char>(text[length]) < 0x80) ++length;
    return length;
}

}  // namespace

bool is_ascii(std::string_view text) { return ascii_length(text) == text.size(); }

std::size_t find_invalid_utf8(std::string_view text) {
    const std::size_t first_nul = text.find('\0');
    text = text.substr(0, first_nul);
    for (std::size_t offset = ascii_length(text); offset < text.size(); offset += ascii_length(text.substr(offset))) {
        const CodePoint point = first_code_point(text.substr(offset));
        if (point.value < 0) return offset;
        offset += point.size;
    }
    return first_nul;
}

std::string valid_utf8(std::string_view text) {
    std::string valid;
    each_code_point(text, [&](int point, std::string_view bytes) { valid += point < 0 ? "\uFFFD" : bytes; });
    return valid;
}

std::size_t count_characters(std::string_view text) { return std::ranges::count_if(text, starts_character); }

int only_code_point(std::string_view text) {
    if (text.empty()) return -1;
    const CodePoint point = first_code_point(text);
    return point.size == text.size() ? point.value : -1;
}

bool is_letter(std::string_view text) {
    const auto category = text.empty() ? UTF8PROC_CATEGORY_CN : utf8proc_category(first_code_point(text).value);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

std::string_view first_grapheme(std::string_view text) {
    if (text.empty()) return text;
    CodePoint last = first_code_point(text);
    std::size_t size = last.size;
    for (utf8proc_int32_t state = 0; size < text.size(); size += last.size) {
        const CodePoint next = first_code_point(text.substr(size));
        if (next.value < 0x80 || last.value < 0) break;
        if (utf8proc_grapheme_break_stateful(last.value, next.value, &state)) break;
        last = next;
    }
    return text.substr(0, size);
}

std::string normalized(std::string_view text) {
    if (is_ascii(text)) return std::string(text);
    utf8proc_uint8_t* mapped = nullptr;
    const auto size = utf8proc_map(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                                   static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_IGNORE));
    const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
    return size <= 0 ? std::string(text) : std::string(mapped, mapped + size);
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    each_code_point(text, [&](int point, std::string_view) { width += point < 0x80 ? 1 : utf8proc_charwidth(point); });
    return width;
}

std::string printable(std::string_view text) {
    std::string shown;
    each_code_point(text, [&](int point, std::string_view bytes) {
        if (!steers_display(point)) {
            shown += bytes;
        } else if (point < 0) {
            shown += "\uFFFD";
        } else if (const auto at = std::string_view("\t\n\r").find(bytes); at != std::string_view::npos) {
            shown += {'\\', "tnr"[at]};
        } else {
            shown += fmt::format("\\u{:04x}", point);
        }
    });
    return shown;
}

}  // namespace mazekit
