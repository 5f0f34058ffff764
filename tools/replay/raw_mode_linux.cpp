#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

#include "raw_mode.hpp"

namespace mazekit::tools::raw_mode {
namespace {

constexpr std::array handled_signals{SIGTSTP, SIGWINCH, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

termios usual_mode;
std::atomic<bool> is_stale = false;

/// Safe in a signal handler.
void send_codes(std::string_view codes) {
    [[maybe_unused]] const auto sent = ::write(STDOUT_FILENO, codes.data(), codes.size());
}

void take_terminal() {
    termios raw = usual_mode;
    raw.c_lflag &= ~(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    send_codes(enter_codes);
    is_stale = true;
}

void give_terminal_back() {
    send_codes(leave_codes);
    ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &usual_mode);
}

void handle_signal(int signal) {
    is_stale = true;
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

bool enter() {
    if (::isatty(STDOUT_FILENO) == 0 || ::tcgetattr(STDIN_FILENO, &usual_mode) != 0) return false;
    for (const int signal : handled_signals) std::signal(signal, handle_signal);
    take_terminal();
    return true;
}

void leave() {
    for (const int signal : handled_signals) std::signal(signal, SIG_DFL);
    give_terminal_back();
}

Size size() {
    winsize window{};
    const bool is_known = ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    return is_known ? Size{window.ws_col, window.ws_row} : Size{};
}

bool needs_repaint() { return is_stale.exchange(false); }

std::optional<std::string> typed() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (::poll(&input, 1, 0) <= 0) return "";
    std::array<char, 256> bytes{};
    const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    return count > 0 ? std::optional(std::string(bytes.data(), count)) : std::nullopt;
}

}  // namespace mazekit::tools::raw_mode
