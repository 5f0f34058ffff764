#include "mazekit/cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "mazekit/cli/program.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/report/findings.hpp"

namespace mazekit::cli {
namespace {

bool shows_colour(int descriptor) {
    const char* refusal = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return ::isatty(descriptor) != 0 && (refusal == nullptr || *refusal == '\0') &&
           (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

void print(std::string_view text) {
    if (write_all(STDOUT_FILENO, text)) return;
    if (errno == EPIPE) throw ClosedPipe();
    throw UsageError("cannot write the result: " + std::generic_category().message(errno));
}

void print_aside(std::string_view text) { static_cast<void>(write_all(STDERR_FILENO, text)); }

void say(std::string_view message) { print_aside(fmt::format("{}: {}\n", tool_name(), printable(message))); }

void print_findings(const Findings& findings) {
    print_aside(report::diagnostics_text(findings.sorted(), shows_colour(STDERR_FILENO)));
}

bool wants_colour() { return shows_colour(STDOUT_FILENO); }

}  // namespace mazekit::cli
