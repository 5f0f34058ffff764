#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/bt/plugin_policy.hpp"
#include "mazekit/sim/game.hpp"
#include "mazekit/stats/intervals.hpp"

namespace mazekit::batch {

/// By figure, the range that `tune` aims for.
using Targets = std::map<std::string, stats::Interval>;

/// Texts that mark a line of a game's log as an error. If unset, the usual engines' forms do.
using FailOn = std::optional<std::vector<std::string>>;

/// A level or a folder of levels, and what it adds to the settings of its batch.
struct LevelEntry {
    std::string path;
    Json set = Json::object();
    std::vector<std::string> expect;
    Targets targets;
    bool is_object = false;  ///< whether it was written as one
};

/// What is done with the games. An empty path is a file that is not wanted.
struct Outputs {
    std::string format;
    std::string sort;
    std::string shard;
    std::string result;
    std::string rows;
    std::string page;
    std::string replays;
    bool coverage = false;
    bool force = false;
    bool resume = false;
};

/// All that a user can say of a batch, in a scenario or by flags. Paths are from the working folder.
struct Settings {
    std::string scenario;  ///< the file that they came from, if any
    std::vector<LevelEntry> levels;
    std::string legend;
    std::vector<std::string> files;
    std::vector<std::string> exclude;

    std::uint64_t games = 1000;
    std::optional<std::uint64_t> game;  ///< the only one to play
    std::uint64_t seed = 1;
    unsigned jobs = 0;  ///< 0 for one a core
    bool stop_early = false;

    std::string player;
    std::vector<std::string> others;
    Json set = Json::object();  ///< rules and parameters, by name
    Json varied;                ///< in a sweep, the names that differ from batch to batch, with their values
    bt::PluginPolicy plugins;

    std::string exec;
    std::string worker;
    std::string folder;  ///< where those run
    std::vector<std::string> outcomes;
    std::optional<double> timeout;
    FailOn fail_on;
    std::string build;  ///< a command that runs before play
    std::string build_folder;
    std::optional<double> build_timeout;
    std::optional<std::uint64_t> recheck;  ///< how many of a worker's games are played again alone
    std::vector<std::string> varies;       ///< the metrics and tags that may differ when a game is played again
    std::string advice;                    ///< ends the message when the build or a game fails

    std::vector<std::string> expect;
    Targets targets;
    Outputs outputs;

    /// Whether the game is somebody's own program.
    [[nodiscard]] bool is_external() const { return !exec.empty() || !worker.empty(); }

    /// The advice, if there is any, as a last line for a message.
    [[nodiscard]] std::string advice_line() const { return advice.empty() ? "" : "\n  " + advice; }

    /// Sets a rule or parameter on every level, over any value of the level's own.
    void assign(const std::string& name, const Json& value);

    /// Drops the gates and files, which a scenario chose for its own values. The format stays.
    void drop_gates_and_files();
};

inline bool is_scenario(std::string_view path) { return path.ends_with(".sim.json"); }

/// Throws InputError if the scenario has mistakes.
Settings read_scenario(const std::string& path, const sim::GameInfo& info);

/// At commas, without the blanks around them.
std::vector<std::string> split_list(const std::string& text);

/// A number, true or false if the text is one in JSON, and otherwise the text.
Json typed_value(const std::string& text);

/// NAME=VALUE. Throws UsageError if it is not of that form.
std::pair<std::string, std::string> split_assignment(const std::string& text);

/// NAME=LOW..HIGH. Throws UsageError.
std::pair<std::string, stats::Interval> parse_target(const std::string& text);

}  // namespace mazekit::batch
