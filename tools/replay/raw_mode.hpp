#pragma once

#include <optional>
#include <string>
#include <string_view>

/// The operating system's side of a Terminal. Each system has a file of its own, raw_mode_*.cpp.
namespace mazekit::tools::raw_mode {

inline constexpr std::string_view enter_codes = "\x1b[?1049h\x1b[?25l\x1b[?7l";  ///< second screen, no cursor, no wrap
inline constexpr std::string_view leave_codes = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/// False unless stdin and stdout are a terminal.
[[nodiscard]] bool enter();
void leave();

struct Size {
    int columns = 80;
    int rows = 24;
};

Size size();

/// Whether the screen was resized or lost since the last call.
bool needs_repaint();

/// What was typed since the last call, without waiting. Nothing at the end of input.
std::optional<std::string> typed();

}  // namespace mazekit::tools::raw_mode
