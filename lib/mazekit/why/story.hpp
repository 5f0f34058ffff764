#pragma once

#include <optional>
#include <string>

#include "mazekit/why/rerun.hpp"

namespace mazekit::why {

/// What --tick or --at says. With neither, no moment is chosen.
struct Choice {
    std::optional<std::uint64_t> tick;
    std::optional<double> seconds;  ///< the last tick at or before it

    /// Throws UsageError if it is outside the recording.
    [[nodiscard]] std::optional<std::uint64_t> tick_in(const Recorded& recorded) const;
};

struct Story {
    std::string text;  ///< safe for a terminal
    bool is_exact = false;
};

/// The whole recording in brief or, given a tick, that one in full. Either ends by saying whether the sources play all
/// of the recording as the game's brain did.
Story tell(const Recorded& recorded, std::optional<std::uint64_t> tick);

/// Such as "tick 12, at 0.2 s".
std::string when(const Moment& moment);

/// What happened in a tick, without the values, the services and the transitions that were not taken.
std::string outline(const std::vector<fsm::Trace::Line>& lines);

}  // namespace mazekit::why
