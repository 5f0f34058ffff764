#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazekit/cli/game_options.hpp"

namespace mazekit::cli {

struct TuneCommand {
    GameTool tool;
    std::vector<std::string> paths;
    std::vector<std::string> vary;
    std::optional<std::uint64_t> budget;
    SettingsOptions flags;

    void declare(Options& options);
    [[nodiscard]] Exit run() const;
};

}  // namespace mazekit::cli
