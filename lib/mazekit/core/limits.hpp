#pragma once

#include <cstddef>

/// Past one of these, the answer is a `too-large` error that names it.
namespace mazekit::limits {

inline constexpr std::size_t file_bytes = std::size_t{64} << 20;
inline constexpr std::size_t json_depth = 512;
inline constexpr std::size_t json_keys = 10'000;
inline constexpr std::size_t level_side = 4'096;
inline constexpr std::size_t ghosts = 255;
inline constexpr std::size_t tree_nodes = 1'000'000;
inline constexpr std::size_t expression_characters = 4'096;
inline constexpr std::size_t expression_depth = 64;

}  // namespace mazekit::limits
