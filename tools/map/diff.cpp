#include "commands.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/cli/since.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/report/level_changes.hpp"

namespace mazekit::tools {

void MapDiff::declare(cli::Options& options) {
    cli::declare_levels(options, search,
                        "OLD and NEW, as two folders or files; with --since, the levels as they are now");
    options.text("--since", "REVISION", since, "Take the old levels from this git revision");
    options.choice("--format", report::level_change_formats, format, "How to report (default: text)");
    options.text("--report", "FILE", page, "Also write a page that shows each level before and after");
    options.flag("--exit-code", exit_code, "Exit with 1 if anything changed");
    options.flag("--strict", strict, "Fail on new warnings too");
    declare_effort(options, effort);
    output.declare(options);
    options.reports();
    cli::declare_jobs(options, jobs);
}

cli::Exit MapDiff::run() const {
    const std::vector<std::string>& paths = search.selection.paths;
    SearchProgress progress;
    map::ComparisonRequest request{.search = search, .jobs = jobs, .effort = progress.watch(effort)};
    if (since.empty()) {
        if (paths.size() != 2) throw UsageError("diff takes OLD and NEW, or else levels and --since; see --help");
        std::ranges::for_each(paths, require_path);
        if (is_folder(paths[0]) != is_folder(paths[1]))
            throw UsageError("diff compares two folders or two files, and not one of each");
        request.search.selection.paths = {paths[1]};
    }
    request.earlier = since.empty() ? map::Earlier::at(paths[0], paths[1]) : cli::files_since(since, paths[0]);

    Findings findings;
    const map::Comparison comparison = map::compare_levels(request, findings);
    progress.clear();
    const report::Verdict verdict{.diagnostics = findings.sorted(),
                                  .notes = {findings.notes().begin(), findings.notes().end()},
                                  .strict = strict};
    output.deliver_report(format, report::render(comparison, verdict, format, output.wants_colour()));
    return cli::exit_for(verdict.failed() || (exit_code && !comparison.changes.empty()));
}

}  // namespace mazekit::tools
