#include "mazekit/cli/console.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <system_error>

#include "mazekit/cli/program.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/process/file.hpp"
#include "mazekit/report/findings.hpp"

namespace mazekit::cli {
namespace {

bool shows_colour(process::Stream stream) {
    const char* refusal = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return process::is_terminal(stream) && (refusal == nullptr || *refusal == '\0') &&
           (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

void print(std::string_view text) try {
    process::write(process::Stream::output, text);
} catch (const std::system_error& error) {
    if (error.code() == std::errc::broken_pipe) throw ClosedPipe();
    throw UsageError("cannot write the result: " + error.code().message());
}

void print_aside(std::string_view text) try {
    process::write(process::Stream::errors, text);
} catch (const std::system_error&) {
    return;  // There is nowhere left to say so.
}

void say(std::string_view message) { print_aside(fmt::format("{}: {}\n", tool_name(), printable(message))); }

void print_findings(const Findings& findings) {
    print_aside(report::diagnostics_text(findings.sorted(), shows_colour(process::Stream::errors)));
    for (const std::string& note : findings.notes()) say(note);
}

bool wants_colour() { return shows_colour(process::Stream::output); }

}  // namespace mazekit::cli
