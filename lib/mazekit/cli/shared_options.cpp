#include "mazekit/cli/shared_options.hpp"

#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"

namespace mazekit::cli {

void declare_paths(Options& options, Selection& selection, const std::string& help) {
    options.texts("paths", "PATH", selection.paths, help).required();
    options.texts("--exclude", "GLOB", selection.exclude, "Skip the files and folders that match");
}

void declare_levels(Options& options, map::LevelSearch& search, const std::string& help) {
    declare_paths(options, search.selection, help);
    options.text("--legend", "NAME|FILE", search.legend,
                 "pacman, berkeley, pacman-pygame, sokoban or a file (default: the nearest legend.json)");
    options.texts("--files", "GLOB", search.files, "Which files in a folder are levels (default: the legend's)");
}

void declare_plugins(Options& options, bt::PluginPolicy& policy) {
    const auto choosing = [&policy](bt::PluginPolicy::Choice choice) {
        return [&policy, choice] {
            if (policy.choice != bt::PluginPolicy::Choice::undecided)
                throw UsageError("pass --plugins or --no-plugins, not both");
            policy.choice = choice;
        };
    };
    options.flag("--plugins", choosing(bt::PluginPolicy::Choice::run), "Run a project's owl-bt.js, with node");
    options.flag("--no-plugins", choosing(bt::PluginPolicy::Choice::ignore), "Read trees without it");
    options.custom(
        "--plugin-timeout", "SECONDS",
        [&policy](const std::string& given) { policy.limit_seconds = parse_seconds("--plugin-timeout", given); },
        "The limit on each call of a plugin (default: 10)");
}

void declare_jobs(Options& options, unsigned& jobs) {
    options.count("-j,--jobs", jobs, 1, 1024, "Threads to use (default: one a core)");
}

void VerdictOptions::declare(Options& options) {
    options.choice("--format", report::verdict_formats, format, "How to report (default: text)");
    options.flag("--strict", strict, "Fail on warnings too");
    output.declare(options);
    options.reports();
    declare_jobs(options, jobs);
}

report::Verdict VerdictOptions::verdict(const std::vector<std::string>& files, const Findings& findings) const {
    return {.tool = tool_name(),
            .subjects = collect(files, [](const std::string& file) { return report::Subject{file, {}}; }),
            .diagnostics = findings.sorted(),
            .strict = strict};
}

Exit VerdictOptions::deliver(const report::Verdict& verdict) const {
    output.deliver_report(format, report::render(verdict, format, output.wants_colour()));
    return exit_for(verdict.failed());
}

}  // namespace mazekit::cli
