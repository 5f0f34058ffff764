#pragma once

#include <cstdint>

namespace mazekit {

/// A SplitMix64 stream. Its numbers are part of the determinism contract: stored replays depend on them.
struct Random {
    static constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;

    std::uint64_t state = 0;

    static constexpr std::uint64_t mix(std::uint64_t z) {
        z += golden;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
        z = (z ^ z >> 27) * 0x94D049BB133111EB;
        return z ^ z >> 31;
    }

    /// The stream of one actor in one game of a batch.
    static constexpr Random of(std::uint64_t seed, std::uint64_t game, std::uint64_t actor) {
        return {mix(mix(mix(seed) + game) + actor)};
    }

    /// One of 0 to `count` - 1. With no choice to make, the stream does not move.
    constexpr std::uint32_t pick(std::uint32_t count) {
        const auto picked = static_cast<std::uint32_t>(((mix(state) >> 32) * count) >> 32);
        state += golden * static_cast<std::uint64_t>(count > 1);
        return picked;
    }

    /// At least 0 and below 1.
    constexpr double fraction() {
        const double drawn = static_cast<double>(mix(state) >> 11) * 0x1p-53;
        state += golden;
        return drawn;
    }

    bool operator==(const Random&) const = default;
};

}  // namespace mazekit
