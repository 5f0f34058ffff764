#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "mazekit/batch/exec_command.hpp"
#include "mazekit/process/family.hpp"
#include "mazekit/sim/game.hpp"

namespace mazekit::batch {

/// A game that is a program: it is run once a game, and prints its result as a line of JSON.
class ExecGame final : public sim::Game {
public:
    ExecGame(ExecCommand command, std::vector<std::string> outcomes, double limit_seconds,
             const std::atomic<bool>* stop);

    [[nodiscard]] const sim::GameInfo& info() const override { return info_; }
    /// Each path as it is, whether or not it is a file.
    [[nodiscard]] std::vector<sim::LevelSource> find_levels(const sim::LevelQuery& query,
                                                            Findings& findings) const override;
    [[nodiscard]] sim::MatchMaker prepare(const sim::Setup& setup) const override;

    ExecCommand command;
    double limit_seconds;
    const std::atomic<bool>* stop;
    process::Family family;

private:
    sim::GameInfo info_;
};

}  // namespace mazekit::batch
