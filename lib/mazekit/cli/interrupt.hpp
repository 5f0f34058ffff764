#pragma once

#include <atomic>

#include "mazekit/core/error.hpp"

namespace mazekit::cli {

/// Makes Ctrl-C, SIGTERM and SIGHUP obey InterruptGuard.
void handle_interrupts();

/// Holds an InterruptGuard from now on, and gives the flag that work must watch.
const std::atomic<bool>& catch_interrupts();

/// Ends the process by the signal that was caught, so that a calling shell stops too.
void die_of_interrupt();

}  // namespace mazekit::cli
