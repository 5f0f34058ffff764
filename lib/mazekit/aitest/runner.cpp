#include "mazekit/aitest/runner.hpp"

#include <fmt/format.h>

#include <set>

#include "mazekit/aitest/case.hpp"
#include "mazekit/bt/rules.hpp"
#include "mazekit/core/parallel.hpp"
#include "mazekit/core/paths.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/schema.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::aitest {
namespace {

struct FileRun {
    TestRun::File file;
    Findings findings;
    std::string trace;
    fsm::MachinePtr machine;
    std::vector<std::uint64_t> counts;
};

bt::Implemented read_aliases(const Document& document, Findings& findings) {
    bt::Implemented implemented;
    for (const auto& [type, written] : document.root["as"].members()) {
        const Json& name = written.is_string() ? written : written["type"];
        bt::Alias& alias = implemented.aliases[type] = {name.text()};
        for (const auto& [theirs, ours] : written.members()) alias.renames[theirs] = ours.text();
        if (std::ranges::any_of(bt::kinds, [&](bt::Kind kind) { return find_built_in(kind, name.text()) != nullptr; }))
            continue;
        findings.add(rules::unknown_type, document.at(name),
                     brief(name) + " is not a built-in" + suggest(name.text(), bt::built_in_names()));
    }
    return implemented;
}

/// The warnings on a tree or machine are for `check` to give.
fsm::MachinePtr read_subject(const Document& document, const bt::Workspace& shared, Findings& findings) {
    const bool is_tree = document.root.has("tree");
    if (is_tree == document.root.has("machine")) {
        findings.add(rules::bad_shape, document.at(document.root), R"(a test file needs either "tree" or "machine")");
        return nullptr;
    }
    const Json& written = document.root[is_tree ? "tree" : "machine"];
    const std::string path = path_in(folder_of(document.path()), written.text());
    Findings reading;
    bt::Workspace workspace(shared, read_aliases(document, reading));
    fsm::MachinePtr machine;
    if (is_tree) {
        machine = fsm::read_lone_tree(path, bt::Forest(workspace), document.at(written), reading);
    } else if (path_exists(path)) {
        machine = fsm::read_machine(path, workspace, reading);
    } else {
        reading.add(rules::missing_subtree, document.at(written),
                    "there is no machine " + quote(path) + "; correct the path");
    }
    if (reading.errors() == 0) return machine;
    findings.merge(reading);
    return nullptr;
}

/// A misspelt stub would leave a built-in running in silence.
void check_stub_names(const Document& document, const fsm::Machine& machine, Findings& findings) {
    std::set<std::string> names;
    for (const bt::Item* item : machine.forest.items()) names.insert({item->title(), item->type()});
    const std::vector<std::string> known(names.begin(), names.end());
    for (const Json& test : document.root["cases"].items()) {
        for (const Json& step : test["steps"].items()) {
            for (const auto& [name, result] : step["stub"].members()) {
                if (!names.insert(name).second) continue;
                findings.add(rules::unknown_name.at(Severity::warning), document.at(result),
                             "nothing here has the label or type " + quote(name) + suggest(name, known));
            }
        }
    }
}

FileRun run_file(const std::string& path, const bt::Workspace& workspace, bool trace) {
    static const Schema schema("aitest/test.schema.json");
    FileRun run{{path}};
    const std::optional<Document> document = schema.read(path, run.findings);
    if (document) run.machine = read_subject(*document, workspace, run.findings);
    if (!run.machine) return run;
    check_stub_names(*document, *run.machine, run.findings);

    fsm::Coverage coverage(*run.machine);
    std::map<std::string, int> uses;
    for (const Json& written : document->root["cases"].items()) {
        std::string name =
            written["name"].text().empty() ? fmt::format("case {}", run.file.cases.size() + 1) : written["name"].text();
        if (const int use = ++uses[name]; use > 1) name += fmt::format(" ({})", use);
        const std::size_t errors = run.findings.errors();
        run_case({*document, written, name}, run.machine, coverage, run.findings, trace ? &run.trace : nullptr);
        run.file.failed += run.findings.errors() > errors ? 1 : 0;
        run.file.cases.push_back(std::move(name));
    }
    run.counts = std::move(coverage.counts);
    return run;
}

}  // namespace

TestRun run_tests(const Selection& selection, const TestOptions& options) {
    TestRun all;
    const std::vector<std::string> paths = find_files(selection, ".test.json", all.findings);
    const bt::Workspace workspace(options.plugins);
    std::vector<FileRun> runs(paths.size());
    parallel_for(paths.size(), options.jobs,
                 [&](std::size_t i) { runs[i] = run_file(paths[i], workspace, options.trace); });

    for (FileRun& run : runs) {
        all.files.push_back(std::move(run.file));
        all.findings.merge(run.findings);
        all.trace += run.trace;
        if (!run.machine) continue;
        all.coverage.add(*run.machine, run.counts);
        for (const bt::Item* item : run.machine->forest.items()) {
            if (item->implementation().generations_up > 0) all.ran_as_base[item->type()] = item->implementation().name;
        }
    }
    return all;
}

}  // namespace mazekit::aitest
