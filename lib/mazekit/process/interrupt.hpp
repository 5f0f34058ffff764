#pragma once

#include <atomic>
#include <stdexcept>

namespace mazekit {

/// The caller asked for the job to stop.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

namespace process {

/// While one exists, Ctrl-C and its like do not end a tool at once. They set interrupt_flag(), and work that sees it
/// throws Interrupted, which unwinds and so removes unfinished files and stops child processes.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

    static bool any();
};

std::atomic<bool>& interrupt_flag();

/// Holds an InterruptGuard from now on, and gives the flag that work must watch.
const std::atomic<bool>& catch_interrupts();

void throw_if_interrupted();

}  // namespace process
}  // namespace mazekit
