#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "mazekit/core/json.hpp"
#include "mazekit/draw/xml.hpp"
#include "mazekit/why/recorded.hpp"

namespace mazekit::draw {

struct Following {
    bool is_followed = false;  ///< its file will be written again, so an open page watches it
    std::string problem;       ///< why it could not be brought up to date
};

/// The page that replays have, with a timeline, the machine and the blackboard in place of a board.
class RecordingPage {
public:
    /// One that has no recording yet.
    explicit RecordingPage(std::string title) : title_(std::move(title)) {}

    /// It opens at the `chosen` tick, or else the last. `command` is the `why` that reads this recording, for the page
    /// to add a tick and --test to. Throws as why::Rerun does, and UsageError if there is too much for a page.
    RecordingPage(const why::Recorded& recorded, std::optional<std::uint64_t> chosen, const std::string& command);

    [[nodiscard]] std::string html(const Following& following = {}) const;

    /// Where and how the sources first act otherwise. It is empty if they never do.
    [[nodiscard]] std::string departure() const;

private:
    std::string title_;
    Xml layout_;
    Json data_;
};

/// Plays the recording, and gives the page's data, which replay_timeline.js describes.
Json recording_data(const why::Recorded& recorded, std::optional<std::uint64_t> chosen);

}  // namespace mazekit::draw
