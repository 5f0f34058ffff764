#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace mazekit {

bool is_ascii(std::string_view text);

/// The offset of the first byte that is not UTF-8 text (a NUL is not), or npos.
std::size_t find_invalid_utf8(std::string_view text);

/// The text with U+FFFD for each byte that is not UTF-8. File names can hold such bytes.
std::string valid_utf8(std::string_view text);

constexpr bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

std::size_t count_characters(std::string_view text);

/// The code point of a text that is exactly one, or -1.
int only_code_point(std::string_view text);

/// Whether the text begins with a letter, of any script.
bool is_letter(std::string_view text);

/// What a reader sees as the first character: a letter with its accents, or a whole emoji.
std::string_view first_grapheme(std::string_view text);

/// One spelling for texts that look the same: NFC, without variation selectors and other ignorable marks.
std::string normalized(std::string_view text);

/// The columns that the text takes in a terminal.
std::size_t display_width(std::string_view text);

/// The text with control and direction characters spelled out, so that it cannot steer a terminal or break a line.
std::string printable(std::string_view text);

}  // namespace mazekit
