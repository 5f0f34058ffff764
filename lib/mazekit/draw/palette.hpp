#pragma once

#include <array>
#include <cstdint>

/// The colours of a level in every medium, as 0xRRGGBB.
namespace mazekit::draw::palette {

inline constexpr std::uint32_t night = 0x0b0e1f;
inline constexpr std::uint32_t wall_edge = 0x4f6bff;
inline constexpr std::uint32_t wall = 0x161c45;
inline constexpr std::uint32_t pellet = 0xffd9b0;
inline constexpr std::uint32_t gate = 0xff9ecb;
inline constexpr std::uint32_t player = 0xffe03a;
inline constexpr std::uint32_t frightened = 0x3350ff;
inline constexpr std::uint32_t white = 0xffffff;
inline constexpr std::uint32_t error = 0xff4d5e;
inline constexpr std::uint32_t warning = 0xffb020;
inline constexpr std::array<std::uint32_t, 4> ghosts{0xff4545, 0xff9ee2, 0x3fe0f0, 0xffa94d};

}  // namespace mazekit::draw::palette
