#include <map>

#include "commands.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/cli/since.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/map/diff/compare.hpp"
#include "mazekit/map/load/accepted.hpp"

namespace mazekit::tools {
namespace {

/// The paths that are valid, or those that are not. What is wrong with a legend goes to stderr.
std::string list_paths(const report::Verdict& verdict, bool valid_ones) {
    std::multimap<std::string, Diagnostic> failures;
    for (const Diagnostic& each : verdict.diagnostics) {
        if (!verdict.fails(each)) continue;
        const auto& in_level = each.location.in_level;
        const bool is_of_a_project = in_level && !in_level->level.starts_with(each.location.file);
        failures.emplace(is_of_a_project ? in_level->level.substr(0, in_level->level.rfind('#')) : each.location.file,
                         each);
    }
    std::string paths;
    for (const report::Subject& level : verdict.subjects) {
        const bool is_valid = failures.erase(level.file) == 0 && level.was_run;
        if (is_valid == valid_ones) paths += printable(level.file) + '\n';
    }
    for (const auto& [legend, mistake] : failures) cli::print_aside(report::diagnostics_text({mistake}));
    return paths;
}

}  // namespace

void MapCheck::declare(cli::Options& options) {
    cli::declare_levels(options, search);
    options.choice("--list", std::array<std::string_view, 2>{"valid", "invalid"}, list, "Print only these paths");
    options.text("--since", "REVISION", since, "Only count the findings that this git revision had too");
    declare_effort(options, effort);
    reporting.declare(options);
}

cli::Exit MapCheck::run() const {
    Findings findings;
    SearchProgress progress;
    map::Comparison checked;
    if (since.empty()) {
        checked.files = map::find_levels(search, findings);
        checked.omissions =
            map::check_level_files(checked.files.files, reporting.jobs, findings, progress.watch(effort));
    } else {
        const map::Earlier earlier =
            cli::files_since(since, map::split_level_name(search.selection.paths.front()).first);
        checked = map::compare_levels({search, earlier, false, reporting.jobs, progress.watch(effort)}, findings);
    }
    const map::LevelFiles& found = checked.files;
    const auto& [were_read, softlocks_skipped] = checked.omissions;
    progress.clear();
    report::Verdict verdict = reporting.verdict(collect(found.files, &map::LevelFile::path), findings);
    for (std::size_t i = 0; i < were_read.size(); ++i) verdict.subjects[i].was_run = were_read[i];
    if (!list.empty() || (reporting.format != "text" && reporting.format != "json")) {
        for (const std::string& note : findings.notes()) cli::say(note);
    }
    if (!list.empty()) {
        reporting.output.deliver(cli::kinds::path_list, list_paths(verdict, list == "valid"));
        return cli::exit_for(verdict.failed());
    }
    verdict.details.set("passed_over", found.passed_over);
    if (const std::size_t accepted = map::count_accepted(findings); accepted > 0) {
        verdict.details.set("accepted", accepted);
        verdict.asides.push_back(grouped(accepted) + " accepted");
    }
    if (!since.empty()) verdict.details.set("old", checked.old_findings);
    if (checked.old_findings > 0) verdict.asides.push_back(counted(checked.old_findings, "old finding"));
    if (softlocks_skipped > 0) verdict.details.set("softlocks_not_looked_for", softlocks_skipped);
    verdict.notes.assign(findings.notes().begin(), findings.notes().end());
    return reporting.deliver(verdict);
}

}  // namespace mazekit::tools
