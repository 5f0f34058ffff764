#pragma once

#include <map>
#include <string>
#include <vector>

#include "mazekit/aitest/case.hpp"
#include "mazekit/bt/plugin_policy.hpp"
#include "mazekit/core/walk.hpp"
#include "mazekit/fsm/coverage.hpp"

namespace mazekit::aitest {

struct TestOptions {
    bt::PluginPolicy plugins;
    unsigned jobs = 1;
    bool trace = false;
};

struct TestRun {
    struct File {
        std::string path;
        std::vector<CaseResult> cases;  ///< those that ran, each under a name of its own
        bool was_run = false;
    };

    std::vector<File> files;
    Findings findings;
    std::string trace;
    fsm::CoverageSum coverage;
    std::map<std::string, std::string> ran_as_base;  ///< each type that did, and what it ran as
};

/// Runs the selection's *.test.json. Throws UsageError if there are none.
TestRun run_tests(const Selection& selection, const TestOptions& options);

}  // namespace mazekit::aitest
