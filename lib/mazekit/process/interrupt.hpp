#pragma once

#include <atomic>
#include <stdexcept>

#include "mazekit/runtime/api.hpp"

namespace mazekit {

/// The caller asked for the job to stop.
class MAZEKIT_API Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

namespace process {

/// While one exists, Ctrl-C and its like do not end a tool at once. They set interrupt_flag(), and work that sees it
/// throws Interrupted, which unwinds and so removes unfinished files and stops child processes.
class MAZEKIT_API InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

    static bool any();
};

/// Set by Ctrl-C and its like, in a program that cli::game_main() runs.
MAZEKIT_API std::atomic<bool>& interrupt_flag();

/// Holds an InterruptGuard from now on, and gives the flag that work must watch.
MAZEKIT_API const std::atomic<bool>& catch_interrupts();

/// Throws Interrupted if that flag is set.
MAZEKIT_API void throw_if_interrupted();

}  // namespace process
}  // namespace mazekit
