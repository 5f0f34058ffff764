#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/batch/external/game_command.hpp"
#include "mazekit/batch/external/worker.hpp"
#include "mazekit/batch/plan/builder.hpp"
#include "mazekit/batch/settings.hpp"
#include "mazekit/batch/task.hpp"
#include "mazekit/owl/workspace.hpp"

namespace mazekit::batch {

/// How a person plays one game of a batch again.
struct Rerun {
    std::uint64_t seed = 1;
    std::vector<std::string> command;  ///< the words before the level
    std::vector<std::string> flags;    ///< and those after it
    bool names_level = true;
    std::optional<GameCommand> external;
    std::uint64_t seed_offset = 0;  ///< In version 1 shards, each level of --exec has a range of seeds of its own.

    /// For a shell.
    [[nodiscard]] std::string line(const std::string& level, std::uint64_t game) const;

    /// The seed that a game is given: for a program its own, and otherwise the batch's.
    [[nodiscard]] std::uint64_t seed_of(std::uint64_t game) const;
};

/// A hash of the level as it was loaded. Empty for one that could not be.
std::string fingerprint_of(const sim::Level* level);

/// What levels were when they were first loaded, for the commands that load them again. Any thread may use it.
class LevelHistory {
public:
    /// Throws UsageError if the level is not what it was.
    void require_unchanged(const std::string& name, const std::string& legend, const sim::Level* level);

private:
    std::mutex mutex_;
    std::map<std::pair<std::string, std::string>, std::string> fingerprints_;
};

/// What every batch of one command shares.
struct Session {
    const sim::Game& game;
    const owl::Workspace& workspace;          ///< for its plugins
    std::vector<std::string> record_command;  ///< such as {"mazekit-replay", "record"}
    Control control;
    std::shared_ptr<WorkerPool> workers = std::make_shared<WorkerPool>();
    std::shared_ptr<LevelHistory> history = std::make_shared<LevelHistory>();
    std::shared_ptr<Builder> builder = std::make_shared<Builder>();
};

struct PlannedLevel {
    std::string name;  ///< its path, and what tells it apart if that is in the batch twice
    sim::LevelSource source;
    std::shared_ptr<const sim::Setup> setup;
    sim::MatchMaker make_match;
    Rerun rerun;
    std::vector<std::string> gates;
    Targets targets;
    Json values;  ///< those that are set: the batch's, and its own over them

    /// Its games from `from` up to `to`. `index` is its place in the plan.
    [[nodiscard]] Task task(std::size_t index, std::uint64_t from, std::uint64_t to) const;
};

/// A batch that is ready to build and play: all that can be wrong with its settings has been found.
struct Plan {
    /// Throws UsageError and InputError. Mistakes in legends are findings.
    Plan(Settings from, const Session& session, Findings& findings);

    /// A hash of all that decides its games, but for the levels' own files and the code of the game.
    [[nodiscard]] std::string fingerprint() const;

    /// Runs the settings' build, if that is still to do. See Builder::run().
    void build(const Control& control) const { builder->run(settings, control, *workers); }

    Settings settings;
    std::shared_ptr<WorkerPool> workers;  ///< these two are the session's
    std::shared_ptr<Builder> builder;
    std::shared_ptr<const sim::Game> game;  ///< the session's, or the program that the settings name
    std::vector<PlannedLevel> levels;
    Games games;
    bool has_chosen_order = false;  ///< as against path order
    bool is_rechecked = false;      ///< at the end, since a worker can carry something from game to game by mistake
    bool is_observed = false;       ///< for coverage or heat maps
    bool shows_coverage = false;
    std::vector<fsm::MachinePtr> covered;  ///< those whose coverage is counted
};

}  // namespace mazekit::batch
