#pragma once

#include <cstdint>

namespace mazekit {

/// A SplitMix64 stream. Its numbers are part of the determinism contract: stored replays depend on them.
class Random {
public:
    static constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;

    static constexpr std::uint64_t mix(std::uint64_t z) {
        z += golden;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
        z = (z ^ z >> 27) * 0x94D049BB133111EB;
        return z ^ z >> 31;
    }

    constexpr Random() = default;
    constexpr explicit Random(std::uint64_t state) : state_(state) {}

    /// The stream of one actor in one game of a batch.
    static constexpr Random of(std::uint64_t seed, std::uint64_t game, std::uint64_t actor) {
        return Random(mix(mix(mix(seed) + game) + actor));
    }

    [[nodiscard]] constexpr std::uint64_t state() const { return state_; }

    /// One of 0 to `count` - 1. With no choice to make, the stream does not move.
    constexpr std::uint32_t pick(std::uint32_t count) {
        const auto picked = static_cast<std::uint32_t>(((next_ >> 32) * count) >> 32);
        const auto if_drawn = static_cast<std::uint64_t>((1 - std::int64_t{count}) >> 63);  // `>` would be a branch
        next_ = mix(state_ += golden & if_drawn);
        return picked;
    }

    /// At least 0 and below 1.
    constexpr double fraction() {
        const double drawn = static_cast<double>(next_ >> 11) * 0x1p-53;
        next_ = mix(state_ += golden);
        return drawn;
    }

    bool operator==(const Random&) const = default;

private:
    std::uint64_t state_ = 0;
    std::uint64_t next_ = mix(state_);  ///< worked out a draw ahead, so that no pick has to wait for it
};

}  // namespace mazekit
