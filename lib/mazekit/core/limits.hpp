#pragma once

#include <cstddef>

/// Past one of these, the answer is a `too-large` error that names it.
namespace mazekit::limits {

inline constexpr std::size_t file_bytes = std::size_t{64} << 20;
inline constexpr std::size_t json_depth = 512;
inline constexpr std::size_t json_keys = 10'000;
inline constexpr std::size_t level_side = 4'096;
inline constexpr std::size_t tiles = std::size_t{1}
                                     << 26;  ///< in all the layers of a level, or all the levels of a world
inline constexpr std::size_t objects = 1'000'000;
inline constexpr std::size_t map_depth = 64;  ///< of groups, and of properties
inline constexpr std::size_t template_chain = 16;
inline constexpr std::size_t legend_chain = 16;  ///< of legends that extend one another
inline constexpr double sky_tiles = 24;          ///< above a platformer's level
inline constexpr std::size_t image_pixels = std::size_t{1} << 26;
inline constexpr std::size_t art_pixels = std::size_t{1} << 27;  ///< in all the images of a level
inline constexpr std::size_t painted_pixels = std::size_t{1} << 28;
inline constexpr std::size_t ghosts = 255;
inline constexpr std::size_t tree_nodes = 1'000'000;
inline constexpr std::size_t expression_characters = 4'096;
inline constexpr std::size_t expression_depth = 64;

}  // namespace mazekit::limits
