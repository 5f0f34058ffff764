#pragma once

#include <string>
#include <string_view>

namespace mazekit::report {

/// Terminal styles, as the parameters of an SGR sequence.
namespace style {
inline constexpr std::string_view bold = "1";
inline constexpr std::string_view dim = "2";
inline constexpr std::string_view bad = "1;31";
inline constexpr std::string_view good = "1;32";
inline constexpr std::string_view doubtful = "1;33";
}  // namespace style

inline std::string styled(std::string_view text, std::string_view how, bool colour) {
    if (!colour || text.empty()) return std::string(text);
    return std::string("\x1b[").append(how).append("m").append(text).append("\x1b[0m");
}

}  // namespace mazekit::report
