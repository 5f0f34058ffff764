#pragma once

#include <atomic>

#include "mazekit/core/error.hpp"

namespace mazekit::cli {

/// From now on, Ctrl-C, SIGTERM and SIGHUP only set the flag that this returns. Work that sees it throws Interrupted,
/// which unwinds and so removes unfinished files.
const std::atomic<bool>& catch_interrupts();

/// Ends the process by the signal that was caught, so that a calling shell stops too.
void die_of_interrupt();

}  // namespace mazekit::cli
