#include <map>

#include "mazekit/cli/console.hpp"
#include "mazekit/cli/shared_options.hpp"
#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/map/check_files.hpp"

namespace {

using namespace mazekit;

struct Check {
    map::LevelSearch search;
    cli::VerdictOptions reporting;
    std::string list;

    void declare(cli::Options& options) {
        cli::declare_paths(options, search.selection, "Levels, or folders of them");
        cli::declare_legend(options, search.legend, search.files);
        options.choice("--list", std::array<std::string_view, 2>{"valid", "invalid"}, list, "Print only these paths");
        reporting.declare(options);
    }

    [[nodiscard]] cli::Exit run() const {
        Findings findings;
        const map::LevelFiles found = map::find_levels(search, findings);
        map::check_level_files(found.files, reporting.jobs, findings);
        report::Verdict verdict = reporting.verdict(collect(found.files, &map::LevelFile::path), findings);
        if (!list.empty()) return list_paths(found, verdict);
        verdict.details.set("passed_over", found.passed_over);
        if (found.passed_over > 0) {
            verdict.notes.push_back("passed over " + counted(found.passed_over, "file") +
                                    " with a level's extension; --files GLOB takes them in");
        }
        return reporting.deliver(verdict);
    }

    [[nodiscard]] cli::Exit list_paths(const map::LevelFiles& found, const report::Verdict& verdict) const {
        std::multimap<std::string, Diagnostic> failures;
        for (const Diagnostic& each : verdict.diagnostics) {
            if (verdict.fails(each)) failures.emplace(each.location.file, each);
        }
        std::string paths;
        for (const map::LevelFile& file : found.files) {
            const bool is_valid = failures.erase(file.path) == 0 && file.legend;
            if (is_valid == (list == "valid")) paths += printable(file.path) + '\n';
        }
        for (const auto& [legend, mistake] : failures) cli::print_aside(report::diagnostics_text({mistake}));
        cli::deliver(reporting.output, paths);
        return cli::exit_for(verdict.failed());
    }
};

}  // namespace

int main(int argc, char** argv) {
    cli::Program program("mazekit-map", "Checks, measures, draws and generates grid levels.", "check levels/");
    program.add<Check>("check", "Check levels against their legend", "levels/ --format github");
    return program.run(argc, argv);
}
