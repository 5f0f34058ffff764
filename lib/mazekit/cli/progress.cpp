#include "mazekit/cli/progress.hpp"

#include <fmt/format.h>

#include <utility>

#include "mazekit/cli/console.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/process/file.hpp"

namespace mazekit::cli {

void ProgressBar::show(std::uint64_t done, std::uint64_t total) {
    if (done == 0) return;
    const double part = static_cast<double>(done) / static_cast<double>(total);
    show(part, [&] {
        const double seconds_left = std::chrono::duration<double>(drawn_ - began_).count() * (1 - part) / part;
        return fmt::format("{} of {}, {:.0f} s left", grouped(done), counted(total, "game"), seconds_left);
    });
}

void ProgressBar::show(double part, const std::function<std::string()>& words) {
    constexpr int width = 24;
    if (!is_due()) return;
    std::string bar;
    for (int i = 0; i < width; ++i) bar += i < part * width ? "█" : "░";
    print_aside(fmt::format("\r{} {:3.0f}%  {}\x1b[K", bar, 100 * part, words()));
    is_shown_ = true;
}

void ProgressBar::show(const std::string& words) {
    if (words.empty()) return clear();
    if (!is_due()) return;
    print_aside(fmt::format("\r{}\x1b[K", words));
    is_shown_ = true;
}

bool ProgressBar::is_due() {
    if (Clock::now() - drawn_ < std::chrono::milliseconds(100)) return false;
    drawn_ = Clock::now();
    return process::is_terminal(process::Stream::errors);
}

void ProgressBar::clear() {
    if (std::exchange(is_shown_, false)) print_aside("\r\x1b[K");
    began_ = Clock::now();
}

}  // namespace mazekit::cli
