#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mazekit/core/json.hpp"

namespace mazekit::sim {

/// The command that plays one game of somebody's own.
struct ExecCommand {
    std::vector<std::string> words;  ///< `{seed}` and `{level}` are still to be filled in
    std::string folder;              ///< where it runs
    std::size_t level_count = 1;

    /// Splits at blanks, minding quotes and backslashes as a shell does, and fills in each `{NAME}` from `values`.
    /// Throws UsageError for a placeholder with no value, or a value with no placeholder.
    static std::vector<std::string> parse(const std::string& command, const Json& values);

    /// Below 2^31, and different for each game of each level.
    [[nodiscard]] std::uint32_t seed_of(std::uint64_t seed, std::size_t level, std::uint64_t game) const;

    /// How many games a level can have before seeds would repeat.
    [[nodiscard]] std::uint64_t most_games() const { return (std::uint64_t{1} << 31) / level_count; }

    [[nodiscard]] std::vector<std::string> filled(std::uint32_t seed, const std::string& level) const;

    /// The same, for a person to paste into a shell.
    [[nodiscard]] std::string shell_line(std::uint32_t seed, const std::string& level) const;
};

}  // namespace mazekit::sim
