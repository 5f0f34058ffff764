#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mazekit/batch/plan/plan.hpp"
#include "mazekit/cli/progress.hpp"
#include "mazekit/cli/shared_options.hpp"
#include "mazekit/owl/workspace.hpp"

namespace mazekit::cli {

/// A game, and the command line that records one of its games.
struct GameTool {
    const sim::Game* game;
    std::vector<std::string> record_command;
};

/// The flags of a batch. Each fills in a member of `given`, which then wins over a scenario's.
class SettingsOptions {
public:
    batch::Settings given;

    /// What decides one game: its seed, number, brains, rules and legend.
    void declare_game(Options& options, const sim::GameInfo& info);
    /// The same, with how many games there are and what plays them.
    void declare_batch(Options& options, const sim::GameInfo& info);
    /// The result's format and file. Options that are declared next join their group in --help.
    void declare_result(Options& options);

    void declare_stop_early(Options& options);

    /// The first flag given that decides which games are played, or nothing.
    [[nodiscard]] const std::string& flag_about_games() const { return flag_about_games_; }

    /// Flags win, except that --set merges by name, and that gates add up so that none is dropped in silence.
    [[nodiscard]] batch::Settings over(batch::Settings settings) const;

    /// What the paths ask for, before the flags: a batch for each scenario, and one for all the other paths. A scenario
    /// with mistakes is left out, with findings.
    static std::vector<batch::Settings> read_batches(const std::vector<std::string>& paths, const sim::GameInfo& info,
                                                     Findings& findings);

    /// For a command that takes one batch. Throws UsageError if the paths ask for more.
    static batch::Settings read_only_batch(const std::vector<std::string>& paths, const sim::GameInfo& info);

private:
    using Split = std::vector<std::string> (*)(const std::string& given);

    /// The member of `given`, which from now on wins. `flag` is named if it decides which games are played.
    template <class Value>
    Value& take(Value batch::Settings::* member, const std::string& flag = {});

    template <class Value>
    void count(Options& options, const std::string& name, Value batch::Settings::* member, std::uint64_t least,
               std::uint64_t most, const std::string& help);
    void text(Options& options, const std::string& name, std::string_view shown_as,
              std::string batch::Settings::* member, const std::string& help);
    void list(Options& options, const std::string& name, std::string_view shown_as,
              std::vector<std::string> batch::Settings::* member, Split values_in, const std::string& help);

    void declare_seed_and_set(Options& options, const sim::GameInfo& info);
    void declare_brains(Options& options, const sim::GameInfo& info);
    void declare_own_game(Options& options);

    std::vector<std::function<void(batch::Settings& to, const batch::Settings& from)>> overrides_;
    std::string flag_about_games_;
    bool skips_build_ = false;
};

/// A session, with what it refers to: Ctrl-C, a progress bar and a plugin process.
class OpenSession {
public:
    /// `settings` choose the jobs and the plugins.
    OpenSession(const GameTool& tool, const batch::Settings& settings);

    ProgressBar bar;
    owl::Workspace workspace;
    batch::Session session;
};

}  // namespace mazekit::cli
