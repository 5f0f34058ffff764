#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazekit/batch/variation.hpp"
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

/// The values of --vary. Your own game may read any name, so it only warns of one that is nearly in the settings.
std::vector<batch::Variation> read_variations(const std::vector<std::string>& vary, const batch::Settings& settings);

}  // namespace mazekit::cli
