#pragma once

#include "mazekit/map/solve/regions.hpp"

namespace mazekit::map {

/// What counts as a good end. A player who can still leave for another level is not trapped.
enum class Aim : std::uint8_t { win, win_or_leave };

/// A quick test for lost games. It misses some, but none in which the player has no choice left to make.
class LossDetector {
public:
    LossDetector(const Regions& regions, Aim aim, Budget& budget);

    /// Whether a player could not win even if one key opened many doors, or has too few for those that must be opened.
    [[nodiscard]] bool is_hopeless(Id region, const Inventory& inventory);

    /// For a position that is hopeless.
    [[nodiscard]] Loss explain(Id region, const Inventory& inventory);

private:
    /// A door that spends a key, and is on every way to a goal or to the exits.
    struct Unavoidable {
        Id door;
        Named wanted;
    };

    void note_doors_before(std::span<const Id> regions, Named wanted);
    void flood(Id from, const Inventory& inventory);
    void take_last_step();
    /// After a flood: a door for which too few keys are left, or null.
    [[nodiscard]] const Unavoidable* find_shortage();
    [[nodiscard]] Loss find_loss(Id region);
    [[nodiscard]] Lock door_before(Id from, std::span<const Id> wanted);

    const Regions& regions_;
    const Puzzle& puzzle_;
    Aim aim_;
    Budget& budget_;
    std::vector<Unavoidable> unavoidable_;
    Marks seen_;

    // What the last flood found.
    Inventory best_;
    bool can_exit_ = false;
    bool can_leave_ = false;
    std::vector<std::int64_t> keys_needed_;  ///< by kind
    std::vector<Id> queue_, locked_;
};

}  // namespace mazekit::map
