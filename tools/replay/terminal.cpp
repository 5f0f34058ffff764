#include "terminal.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "mazekit/cli/console.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::tools {
namespace {

constexpr std::array handled_signals{SIGTSTP, SIGWINCH, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

termios usual_mode;
volatile std::sig_atomic_t needs_repaint = 0;

void take_terminal() {
    termios raw = usual_mode;
    raw.c_lflag &= ~(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    static_cast<void>(write_all(STDOUT_FILENO, "\x1b[?1049h\x1b[?25l\x1b[?7l"));  // second screen, no cursor, no wrap
    needs_repaint = 1;
}

void give_terminal_back() {
    static_cast<void>(write_all(STDOUT_FILENO, "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"));
    ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &usual_mode);
}

void handle_signal(int signal) {
    needs_repaint = 1;
    if (signal == SIGWINCH) return;
    give_terminal_back();
    if (signal == SIGTSTP) {
        std::raise(SIGSTOP);
        return take_terminal();
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

Terminal::Terminal() {
    if (::isatty(STDOUT_FILENO) == 0 || ::tcgetattr(STDIN_FILENO, &usual_mode) != 0) {
        throw UsageError("play needs a terminal; `record --keys` and `trace` work without one");
    }
    for (const int signal : handled_signals) std::signal(signal, handle_signal);
    take_terminal();
}

Terminal::~Terminal() {
    for (const int signal : handled_signals) std::signal(signal, SIG_DFL);
    give_terminal_back();
}

Terminal::Size Terminal::size() {
    winsize window{};
    const bool is_known = ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    return is_known ? Size{window.ws_col, window.ws_row} : Size{80, 24};
}

void Terminal::show(const std::vector<std::string>& lines) {
    std::string out;
    if (needs_repaint != 0 || shown_.size() != lines.size()) {
        needs_repaint = 0;
        shown_.assign(lines.size(), "");
        out = "\x1b[2J";
    }
    for (std::size_t row = 0; row < lines.size(); ++row) {
        if (shown_[row] != lines[row]) out += fmt::format("\x1b[{};1H\x1b[2K{}", row + 1, shown_[row] = lines[row]);
    }
    cli::print(out);
}

std::string Terminal::keys_until(Clock::time_point deadline) {
    std::this_thread::sleep_until(deadline);
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (::poll(&input, 1, 0) > 0) {
        std::array<char, 256> bytes{};
        const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
        count > 0 ? unread_.append(bytes.data(), count) : unread_.append("q");
    }
    std::string keys;
    while (!unread_.empty()) {
        // A sequence runs from ESC [ or ESC O to its first letter or ~.
        const bool is_sequence = unread_ == "\x1b" || unread_.starts_with("\x1b[") || unread_.starts_with("\x1bO");
        const std::size_t last = is_sequence ? unread_.find_first_not_of("0123456789;", 2) : 0;
        if (last == std::string::npos) break;
        const std::size_t arrow = std::string_view("ABCD").find(unread_[last]);
        keys += !is_sequence                 ? lowercase(unread_.substr(0, 1))
                : arrow != std::string::npos ? std::string{"wsda"[arrow]}
                                             : "";
        unread_.erase(0, last + 1);
    }
    return keys;
}

}  // namespace mazekit::tools
