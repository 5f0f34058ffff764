#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/batch/exec_game.hpp"
#include "mazekit/batch/gate.hpp"
#include "mazekit/batch/runner.hpp"
#include "mazekit/owl/workspace.hpp"

namespace mazekit::batch {

/// How a person plays one game of a batch again.
struct Rerun {
    std::uint64_t seed = 1;
    std::vector<std::string> command;  ///< the words before the level
    std::vector<std::string> flags;    ///< and those after it
    bool names_level = true;
    std::optional<ExecCommand> exec;
    std::uint64_t seeds_a_level = 0;  ///< In version 1 shards, each level of `exec` has a range of seeds of its own.

    /// For a shell. `level` is the name of the level at `index`.
    [[nodiscard]] std::string line(std::size_t index, const std::string& level, std::uint64_t game) const;
};

/// What every batch of one command shares.
struct Session {
    const sim::Game& game;
    const owl::Workspace& workspace;          ///< for its plugins
    std::vector<std::string> record_command;  ///< such as {"mazekit-replay", "record"}
    Control control;
};

/// A batch that is ready to play: all that can be wrong with its settings has been found.
struct Plan {
    /// From settings; see settings.hpp. Throws UsageError and InputError. Mistakes in legends are findings.
    Plan(Json from, const Session& session, Findings& findings);

    Json settings;
    std::shared_ptr<const sim::Game> game;  ///< the session's, or the one that `exec` names
    sim::Setup setup;
    sim::MatchMaker make_match;
    std::vector<sim::LevelSource> levels;
    Games games;
    std::vector<Gate> gates;
    Rerun rerun;
    bool shows_coverage = false;
};

}  // namespace mazekit::batch
