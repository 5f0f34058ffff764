#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mazekit/batch/plan.hpp"
#include "mazekit/cli/progress.hpp"
#include "mazekit/cli/shared_options.hpp"
#include "mazekit/owl/workspace.hpp"

namespace mazekit::cli {

/// A game, and the command line that records one of its games.
struct GameTool {
    const sim::Game* game;
    std::vector<std::string> record_command;
};

/// Flags that fill in the settings of batch/settings.hpp, each under its own long name.
class SettingsOptions {
public:
    Json flags = Json::object();
    bt::PluginPolicy plugins;

    /// What decides one game: its seed, number, brains, rules and legend.
    void declare_game(Options& options, const sim::GameInfo& info);
    /// How many games there are, and what plays them.
    void declare_batch(Options& options, const sim::GameInfo& info);
    void declare_result(Options& options);

    void text(Options& options, const std::string& name, std::string_view shown_as, const std::string& help);
    void flag(Options& options, const std::string& name, const std::string& help);

    /// The flags, with the choice about plugins.
    [[nodiscard]] Json all() const;

private:
    using Split = std::vector<std::string> (*)(const std::string& given);

    void count(Options& options, const std::string& name, std::uint64_t least, std::uint64_t most,
               const std::string& help);
    void list(Options& options, const std::string& name, std::string_view shown_as, Split values_in,
              const std::string& help);
};

/// A session, with what it refers to: Ctrl-C, a progress bar and a plugin process.
class OpenSession {
public:
    /// `settings` may choose the jobs, and may decline plugins.
    OpenSession(const GameTool& tool, bt::PluginPolicy plugins, const Json& settings);

    ProgressBar bar;
    owl::Workspace workspace;
    batch::Session session;
};

}  // namespace mazekit::cli
