#pragma once

#include <string>

#include "mazekit/bt/plugin_policy.hpp"
#include "mazekit/cli/outputs.hpp"
#include "mazekit/core/parallel.hpp"
#include "mazekit/core/walk.hpp"
#include "mazekit/map/load/level_files.hpp"
#include "mazekit/report/findings.hpp"

/// Options that mean the same in every tool.
namespace mazekit::cli {

void declare_paths(Options& options, Selection& selection, const std::string& help);
void declare_levels(Options& options, map::LevelSearch& search,
                    const std::string& help = "Level files, folders of them, or FILE#LEVEL");
void declare_plugins(Options& options, bt::PluginPolicy& policy);
void declare_jobs(Options& options, unsigned& jobs);

/// What every `check`, `test` and `verify` takes, and how it ends.
struct VerdictOptions {
    std::string format = "text";
    Output output;
    bool strict = false;
    unsigned jobs = default_jobs();

    void declare(Options& options);

    /// A verdict on those files, to which a command can add its notes.
    [[nodiscard]] report::Verdict verdict(const std::vector<std::string>& files, const Findings& findings) const;
    [[nodiscard]] Exit deliver(const report::Verdict& verdict) const;
};

inline Exit exit_for(bool failed) { return failed ? Exit::failed : Exit::ok; }

}  // namespace mazekit::cli
