#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace mazekit::runtime {

/// Whole microseconds, from 0.
using Time = std::int64_t;

/// No time is further from 0 than this, so that adding two cannot overflow.
inline constexpr Time longest_time = 1'000'000'000'000'000'000;

constexpr bool is_time(Time time) { return time >= -longest_time && time <= longest_time; }

/// The nudge keeps the error of a product such as `tick * dt` from deciding which way it is rounded.
inline Time round_down(double microseconds) {
    constexpr double longest = longest_time, nudge = 0.0013;
    if (std::isnan(microseconds)) return 0;
    return static_cast<Time>(std::floor(std::clamp(microseconds, -longest, longest) + nudge));
}

/// A moment, to the nearest microsecond.
inline Time from_seconds(double seconds) { return round_down(seconds * 1e6 + 0.5); }

constexpr double to_seconds(Time time) { return static_cast<double>(time) / 1e6; }

/// A length of time, rounded down. Two moments that are that far apart are never closer than this, so a wait cannot end
/// a tick late.
inline Time duration_of(double seconds) { return round_down(seconds * 1e6); }

}  // namespace mazekit::runtime
