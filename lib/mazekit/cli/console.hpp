#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <vector>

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

/// To the file, whole or not at all, or to stdout if there is none.
void deliver(const std::string& file, std::string_view text);

/// Whether a drawing is wanted as SVG: by `format` or, without one, by the name of `output`. Throws UsageError for the
/// name of another kind of picture.
bool wants_svg(const std::string& format, const std::string& output);

/// Whether -o means a folder: it ends in a slash, or there is one.
bool names_folder(const std::string& output);

/// The paths of those files in the folder, which is made if need be. Throws UsageError, before anything is written, if
/// two are the same or, without `force`, if any is there already.
std::vector<std::string> claim_files(const std::string& folder, const std::vector<std::string>& names, bool force);

/// Whether a result delivered there may be coloured.
bool wants_colour(const std::string& file = {});

}  // namespace mazekit::cli
