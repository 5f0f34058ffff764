#include "mazekit/cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <set>
#include <system_error>

#include "mazekit/cli/program.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/output.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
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

void deliver(const std::string& file, std::string_view text) { file.empty() ? print(text) : write_file(file, text); }

bool wants_svg(const std::string& format, const std::string& output) {
    const std::string ending = lowercase(extension_of(output));
    if (contains(std::array{".png", ".jpg", ".jpeg", ".gif", ".pdf"}, ending))
        throw UsageError(fmt::format("this cannot draw a {} file; see --help", ending));
    return format.empty() ? ending == ".svg" : format == "svg";
}

bool names_folder(const std::string& output) { return !output.empty() && (output.ends_with('/') || is_folder(output)); }

std::vector<std::string> claim_files(const std::string& folder, const std::vector<std::string>& names, bool force) {
    std::vector<std::string> paths;
    std::set<std::string_view> taken;
    for (const std::string& name : names) {
        const std::string& path = paths.emplace_back(path_in(folder, name));
        if (!taken.insert(name).second)
            throw UsageError("two results would both be " + path + "; take one folder at a time");
        if (!force && path_exists(path)) throw UsageError(path + " already exists; --force replaces it");
    }
    make_folder(folder);
    return paths;
}

bool wants_colour(const std::string& file) { return file.empty() && shows_colour(STDOUT_FILENO); }

}  // namespace mazekit::cli
