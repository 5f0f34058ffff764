#pragma once

#include <array>
#include <cstdint>

/// The colours of a level in every medium, as 0xRRGGBB.
namespace mazekit::draw::palette {

inline constexpr std::uint32_t night = 0x0b0e1f;
inline constexpr std::uint32_t wall_edge = 0x4f6bff;
inline constexpr std::uint32_t wall = 0x161c45;
inline constexpr std::uint32_t rock = 0x4a5696;  ///< a wall that is filled in
inline constexpr std::uint32_t reach = 0x12333f;
inline constexpr std::uint32_t panel = 0x10142c;  ///< behind a map
inline constexpr std::uint32_t panel_edge = 0x2a3260;
inline constexpr std::uint32_t quiet = 0xaab2d8;  ///< for text that matters less
inline constexpr std::uint32_t white = 0xffffff;
inline constexpr std::uint32_t error = 0xff4d5e;
inline constexpr std::uint32_t warning = 0xffb020;
inline constexpr std::uint32_t way = 0x5fe08a;

// A legend's things, by role.
inline constexpr std::uint32_t player = 0xffe03a;
inline constexpr std::uint32_t enemy = 0xff4545;
inline constexpr std::uint32_t goal = 0xffd9b0;
inline constexpr std::uint32_t exit = 0x5fe08a;
inline constexpr std::uint32_t door = 0xff9ecb;
inline constexpr std::uint32_t link = 0xb99bff;
inline constexpr std::uint32_t platform = 0xc9d2ff;
inline constexpr std::uint32_t ladder = 0xd9a066;
inline constexpr std::uint32_t hazard = 0xff6fae;
inline constexpr std::uint32_t spring = 0xc5f04a;
inline constexpr std::uint32_t other = 0x3fe0f0;
/// Dealt in turn to the symbols that are only wall or floor.
inline constexpr std::array<std::uint32_t, 6> grounds{0x8fa4ff, 0xf2f2f2, 0x4fd1b0, 0xe08be0, 0xd8c878, 0x6fc3ff};

}  // namespace mazekit::draw::palette
