#pragma once

#include <atomic>

namespace mazekit {

/// While one exists, Ctrl-C and its like do not end a tool at once. They set interrupt_flag(), and work that sees it
/// throws Interrupted, which unwinds and so removes unfinished files and stops child processes.
class InterruptGuard {
public:
    InterruptGuard() { ++count_; }
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard() { --count_; }

    static bool any() { return count_ > 0; }

private:
    static std::atomic<int> count_;
};

std::atomic<bool>& interrupt_flag();

void throw_if_interrupted();

}  // namespace mazekit
