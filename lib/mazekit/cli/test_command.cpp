#include "mazekit/cli/test_command.hpp"

#include <fmt/format.h>

#include "mazekit/aitest/runner.hpp"
#include "mazekit/cli/console.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/report/coverage.hpp"

namespace mazekit::cli {
namespace {

std::string effort_text(const std::string& file, const std::string& name, const aitest::CaseResult::Effort& effort) {
    const auto spell = [](const fsm::Covered& part) { return fmt::format("the {} {}", part.kind, quote(part.name)); };
    const std::string unreached = shortened(join(collect(effort.unreached, spell), ", "), 400);
    return fmt::format("{}: {} held for {} in {}, which is not a proof; they {}", file, quote(name),
                       counted(effort.ticks, "tick"), counted(effort.runs, "run"),
                       unreached.empty() ? "reached everything" : "never reached " + unreached);
}

}  // namespace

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
    Json explored = Json::array();
    std::size_t cases = 0, failed = 0;
    for (const aitest::TestRun::File& file : run.files) {
        if (file.cases.empty()) verdict.subjects.push_back({.file = file.path, .was_run = file.was_run});
        for (const aitest::CaseResult& result : file.cases) {
            verdict.subjects.push_back(
                {.file = file.path, .name = result.name, .failure = result.failure, .details = result.counterexample});
            failed += result.failure.empty() ? 0 : 1;
            if (!result.effort) continue;
            verdict.notes.push_back(effort_text(file.path, result.name, *result.effort));
            explored.push(Json::object({{"file", file.path},
                                        {"case", result.name},
                                        {"ticks", result.effort->ticks},
                                        {"runs", result.effort->runs},
                                        {"unreached", report::coverage_json(result.effort->unreached)}}));
        }
        cases += file.cases.size();
    }
    std::vector<fsm::Covered> unreached = run.coverage.rows();
    std::erase_if(unreached, [](const fsm::Covered& part) { return part.count > 0; });
    std::ranges::move(report::never_ran(unreached, "no case reached"), std::back_inserter(verdict.notes));
    Json ran_as = Json::object();
    for (const auto& [type, base] : run.ran_as_base) {
        verdict.notes.push_back(fmt::format("{} ran as its base, {}", quote(type), base));
        ran_as.set(type, base);
    }
    verdict.notes.push_back(fmt::format("{}: {} passed, {} failed", counted(cases, "case"), cases - failed, failed));
    verdict.details = Json::object({{"cases", cases},
                                    {"failed", failed},
                                    {"unreached", report::coverage_json(unreached)},
                                    {"ran_as", ran_as},
                                    {"explored", explored}});
    return reporting.deliver(verdict);
}

}  // namespace mazekit::cli
