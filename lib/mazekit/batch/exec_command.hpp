#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mazekit/core/json.hpp"

namespace mazekit::batch {

/// The command that plays one game of somebody's own.
struct ExecCommand {
    std::vector<std::string> words;  ///< `{seed}` and `{level}` are still to be filled in
    std::string folder;              ///< where it runs

    /// Splits at blanks, minding quotes and backslashes as a shell does, and fills in each `{NAME}` from `values`.
    /// Throws UsageError for a placeholder with no value, or a value with no placeholder.
    static std::vector<std::string> parse(const std::string& command, const Json& values);

    /// How many games a level can have before seeds would repeat.
    static constexpr std::uint64_t most_games = std::uint64_t{1} << 31;

    /// Below 2^31, and different for each game of a level.
    static std::uint32_t seed_of(std::uint64_t seed, std::uint64_t game);

    [[nodiscard]] std::vector<std::string> filled(std::uint32_t seed, const std::string& level) const;

    /// The same, for a person to paste into a shell.
    [[nodiscard]] std::string shell_line(std::uint32_t seed, const std::string& level) const;
};

}  // namespace mazekit::batch
