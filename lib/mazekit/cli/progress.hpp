#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace mazekit::cli {

/// A bar on stderr, if that is a terminal and the job takes long enough to want one. It clears itself away.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    /// Of a batch's games, with the time that is left.
    void show(std::uint64_t done, std::uint64_t total);
    /// `part` is from 0 to 1, and `words` gives what follows the percentage.
    void show(double part, const std::function<std::string()>& words);
    /// Words with no bar, for work that cannot tell how far it is. With none, it clears.
    void show(const std::string& words);
    void clear();

private:
    using Clock = std::chrono::steady_clock;

    /// Whether it is time to draw again, and there is a terminal to draw on.
    bool is_due();

    bool is_shown_ = false;
    Clock::time_point began_ = Clock::now();
    Clock::time_point drawn_ = began_;
};

}  // namespace mazekit::cli
