#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "mazekit/process/family.hpp"
#include "mazekit/sim/exec_command.hpp"
#include "mazekit/sim/game.hpp"

namespace mazekit::sim {

/// A game that is a program: it is run once a game, and prints its result as a line of JSON.
class ExecGame final : public Game {
public:
    ExecGame(ExecCommand command, std::vector<std::string> outcomes, double limit_seconds,
             const std::atomic<bool>* stop);

    [[nodiscard]] const GameInfo& info() const override { return info_; }
    /// Each path as it is, whether or not it is a file.
    [[nodiscard]] std::vector<LevelSource> find_levels(const LevelQuery& query, Findings& findings) const override;
    [[nodiscard]] MatchMaker prepare(const Setup& setup) const override;

    ExecCommand command;
    double limit_seconds;
    const std::atomic<bool>* stop;
    process::Family family;

private:
    GameInfo info_;
};

}  // namespace mazekit::sim
