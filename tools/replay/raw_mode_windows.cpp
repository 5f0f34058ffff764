#include <windows.h>

#include <utility>

#include "mazekit/cli/console.hpp"
#include "raw_mode.hpp"

namespace mazekit::tools::raw_mode {
namespace {

DWORD usual_mode = 0;
bool is_stale = false;

HANDLE keyboard() { return ::GetStdHandle(STD_INPUT_HANDLE); }

/// As a terminal would send it.
std::string text_of(const KEY_EVENT_RECORD& key) {
    switch (key.wVirtualKeyCode) {
        case VK_UP: return "\x1b[A";
        case VK_DOWN: return "\x1b[B";
        case VK_RIGHT: return "\x1b[C";
        case VK_LEFT: return "\x1b[D";
        default: return key.uChar.AsciiChar > 0 ? std::string{key.uChar.AsciiChar} : "";
    }
}

}  // namespace

bool enter() {
    DWORD screen_mode = 0;
    if (!::GetConsoleMode(::GetStdHandle(STD_OUTPUT_HANDLE), &screen_mode) ||
        !::GetConsoleMode(keyboard(), &usual_mode))
        return false;
    ::SetConsoleMode(keyboard(), ENABLE_PROCESSED_INPUT | ENABLE_WINDOW_INPUT);
    cli::print(enter_codes);
    is_stale = true;
    return true;
}

void leave() {
    cli::print(leave_codes);
    ::FlushConsoleInputBuffer(keyboard());
    ::SetConsoleMode(keyboard(), usual_mode);
}

Size size() {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!::GetConsoleScreenBufferInfo(::GetStdHandle(STD_OUTPUT_HANDLE), &screen)) return {};
    return {screen.srWindow.Right - screen.srWindow.Left + 1, screen.srWindow.Bottom - screen.srWindow.Top + 1};
}

bool needs_repaint() { return std::exchange(is_stale, false); }

std::optional<std::string> typed() {
    std::string text;
    for (DWORD count = 0; ::GetNumberOfConsoleInputEvents(keyboard(), &count);) {
        INPUT_RECORD event;
        if (count == 0 || !::ReadConsoleInputA(keyboard(), &event, 1, &count)) return text;
        if (event.EventType == WINDOW_BUFFER_SIZE_EVENT) is_stale = true;
        if (event.EventType == KEY_EVENT && event.Event.KeyEvent.bKeyDown) text += text_of(event.Event.KeyEvent);
    }
    return std::nullopt;
}

}  // namespace mazekit::tools::raw_mode
