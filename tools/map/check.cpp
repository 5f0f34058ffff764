#include <map>

#include "commands.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/map/check_files.hpp"

namespace mazekit::tools {
namespace {

/// The paths that are valid, or those that are not. What is wrong with a legend goes to stderr.
std::string list_paths(const map::LevelFiles& found, const report::Verdict& verdict, bool valid_ones) {
    std::multimap<std::string, Diagnostic> failures;
    for (const Diagnostic& each : verdict.diagnostics) {
        if (verdict.fails(each)) failures.emplace(each.location.file, each);
    }
    std::string paths;
    for (const map::LevelFile& file : found.files) {
        const bool is_valid = failures.erase(file.path) == 0 && file.legend;
        if (is_valid == valid_ones) paths += printable(file.path) + '\n';
    }
    for (const auto& [legend, mistake] : failures) cli::print_aside(report::diagnostics_text({mistake}));
    return paths;
}

}  // namespace

void MapCheck::declare(cli::Options& options) {
    cli::declare_levels(options, search);
    options.choice("--list", std::array<std::string_view, 2>{"valid", "invalid"}, list, "Print only these paths");
    reporting.declare(options);
}

cli::Exit MapCheck::run() const {
    Findings findings;
    const map::LevelFiles found = map::find_levels(search, findings);
    map::check_level_files(found.files, reporting.jobs, findings);
    report::Verdict verdict = reporting.verdict(collect(found.files, &map::LevelFile::path), findings);
    if (!list.empty()) {
        reporting.output.deliver_report("text", list_paths(found, verdict, list == "valid"));
        return cli::exit_for(verdict.failed());
    }
    verdict.details.set("passed_over", found.passed_over);
    if (found.passed_over > 0) {
        verdict.notes.push_back("passed over " + counted(found.passed_over, "file") +
                                " with a level's extension; --files GLOB takes others in");
    }
    return reporting.deliver(verdict);
}

}  // namespace mazekit::tools
