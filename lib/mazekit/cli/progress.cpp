#include "mazekit/cli/progress.hpp"

#include <fmt/format.h>

#include <utility>

#include "mazekit/cli/console.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/process/file.hpp"

namespace mazekit::cli {

ProgressBar::ProgressBar() : is_terminal_(process::is_terminal(process::Stream::errors)) {}

void ProgressBar::show(std::uint64_t done, std::uint64_t total) {
    constexpr int width = 24;
    if (!is_terminal_ || done == 0 || Clock::now() - drawn_ < std::chrono::milliseconds(100)) return;
    drawn_ = Clock::now();
    const double part = static_cast<double>(done) / static_cast<double>(total);
    const double seconds_left = std::chrono::duration<double>(drawn_ - began_).count() * (1 - part) / part;
    std::string bar;
    for (int i = 0; i < width; ++i) bar += i < part * width ? "█" : "░";
    print_aside(fmt::format("\r{} {:3.0f}%  {} of {}, {:.0f} s left\x1b[K", bar, 100 * part, grouped(done),
                            counted(total, "game"), seconds_left));
    is_shown_ = true;
}

void ProgressBar::clear() {
    if (std::exchange(is_shown_, false)) print_aside("\r\x1b[K");
    began_ = Clock::now();
}

}  // namespace mazekit::cli
