#pragma once

#include <exception>
#include <string_view>

#include "mazekit/core/findings.hpp"

namespace mazekit::cli {

/// Whoever was reading stdout has left, as `head` does. There is nothing to say about that.
struct ClosedPipe : std::exception {};

/// The result, to stdout. A failed write is a UsageError.
void print(std::string_view text);

/// Anything but the result, to stderr.
void print_aside(std::string_view text);

/// One line to stderr, after the tool's name.
void say(std::string_view message);

/// To stderr, for a command whose result is something else.
void print_findings(const Findings& findings);

/// Whether what goes to stdout may be coloured.
bool wants_colour();

}  // namespace mazekit::cli
