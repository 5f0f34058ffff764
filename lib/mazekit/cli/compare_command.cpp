#include "mazekit/cli/compare_command.hpp"

#include "mazekit/cli/console.hpp"
#include "mazekit/cli/outputs.hpp"
#include "mazekit/cli/revision.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/report/comparison.hpp"

namespace mazekit::cli {
namespace {

struct Comparer {
    const GameTool& tool;
    const SettingsOptions& flags;
    std::vector<batch::Gate> gates;
    Findings findings;

    /// `old` is the revision that A comes from, if any.
    batch::Comparison compare(const std::string& a, const std::string& b, const Revision* old) {
        if (!batch::is_scenario(a) && !batch::is_scenario(b)) {
            if (!flags.flag_about_games().empty())
                throw UsageError(flags.flag_about_games() + " is for scenarios; these games are already played");
            return batch::compare_files(a, b, flags.given.outcomes, tool.game->info(), gates);
        }
        const batch::Settings first = settings_of(batch::is_scenario(a) ? a : b);
        const OpenSession open(tool, first);
        const batch::Control& control = open.session.control;
        batch::Plan plan(first, open.session, findings);
        if (!batch::is_scenario(a)) return batch::compare_with_rows(plan, a, true, control, gates, findings);
        if (!batch::is_scenario(b)) return batch::compare_with_rows(plan, b, false, control, gates, findings);

        // An old level is called what it would be today, so that it pairs with itself.
        for (batch::PlannedLevel& level : plan.levels) {
            if (old != nullptr && old->holds(level.name))
                level.name = path_in(folder_of(b), relative_path(level.name, folder_of(a)));
        }
        return batch::compare_plans(plan, batch::Plan(settings_of(b), open.session, findings), control, findings);
    }

    [[nodiscard]] batch::Settings settings_of(const std::string& scenario) const {
        batch::Settings settings = flags.over(batch::read_scenario(scenario, tool.game->info()));
        settings.drop_gates_and_files();
        return settings;
    }
};

}  // namespace

void CompareCommand::declare(Options& options) {
    options.text("a", "A", a, "A scenario (*.sim.json), or a file from --games-out").required();
    options.text("b", "B", b, "Another of either kind");
    options.text("--since", "REVISION", since, "In place of B: compare A as git has it there with A as it is now");
    flags.declare_batch(options, tool.game->info());
    flags.declare_result(options);
}

Exit CompareCommand::run() const {
    if (b.empty() == since.empty()) throw UsageError("compare takes A and B, or else A and --since; see --help");
    Comparer comparer{tool, flags,
                      collect(flags.given.expect, [](const std::string& text) { return batch::Gate(text); })};
    batch::Comparison comparison;
    if (since.empty()) {
        comparison = comparer.compare(a, b, nullptr);
    } else {
        const Revision old(since, a);
        comparison = comparer.compare(old.copy_of(a), a, &old);
    }
    print_findings(comparer.findings);
    for (const std::string& note : comparison.notes) say(note);
    comparison.judge(comparer.gates);
    const batch::Outputs& wanted = flags.given.outputs;
    const Output output{wanted.result, wanted.force};
    output.deliver_report(wanted.format, report::render(comparison, wanted.format, output.wants_colour()));
    return exit_for(comparison.failed());
}

}  // namespace mazekit::cli
