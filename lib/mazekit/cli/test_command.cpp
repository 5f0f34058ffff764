#include "mazekit/cli/test_command.hpp"

#include <fmt/format.h>

#include "mazekit/aitest/runner.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/report/coverage.hpp"

namespace mazekit::cli {

void TestCommand::declare(Options& options) {
    declare_paths(options, selection, "Files called *.test.json, or folders of them");
    options.flag("--trace", trace, "Print each tick");
    reporting.declare(options);
    declare_plugins(options, plugins);
}

Exit TestCommand::run() const {
    const aitest::TestRun run = aitest::run_tests(selection, {plugins, reporting.jobs, trace});
    reporting.format == "text" ? print(run.trace) : print_aside(run.trace);

    report::Verdict verdict = reporting.verdict({}, run.findings);
    std::size_t cases = 0, failed = 0;
    for (const aitest::TestRun::File& file : run.files) {
        if (file.cases.empty()) verdict.subjects.push_back({.file = file.path, .was_run = file.was_run});
        for (const auto& [name, failure] : file.cases) {
            verdict.subjects.push_back({file.path, name, failure});
            failed += failure.empty() ? 0 : 1;
        }
        cases += file.cases.size();
    }
    std::vector<fsm::Covered> unreached = run.coverage.rows();
    std::erase_if(unreached, [](const fsm::Covered& part) { return part.count > 0; });
    verdict.notes = report::never_ran(unreached, "no case reached");
    Json ran_as = Json::object();
    for (const auto& [type, base] : run.ran_as_base) {
        verdict.notes.push_back(fmt::format("{} ran as its base, {}", quote(type), base));
        ran_as.set(type, base);
    }
    verdict.notes.push_back(fmt::format("{}: {} passed, {} failed", counted(cases, "case"), cases - failed, failed));
    verdict.details = Json::object(
        {{"cases", cases}, {"failed", failed}, {"unreached", report::coverage_json(unreached)}, {"ran_as", ran_as}});
    return reporting.deliver(verdict);
}

}  // namespace mazekit::cli
