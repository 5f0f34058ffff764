#pragma once

#include <variant>

#include "mazekit/map/moves/graph.hpp"

/// What a search for a win can find.
namespace mazekit::map {

/// Why a game is lost, with crates left aside.
struct Loss {
    Named wanted;                  ///< a goal or exit that is out of reach
    Lock door;                     ///< the lock that bars the way to it, unless there is no way at all
    std::int64_t keys_needed = 0;  ///< in all, if a count shows that the door's keys are too few
    int keys_there = 0;            ///< and how many can be had
    KeyKind key;                   ///< that the lock takes
    Place player = nowhere;
};

/// Why the crates cannot all be brought home.
struct Jam {
    enum class Cause : std::uint8_t {
        too_few_crates,
        cornered,       ///< this crate can never be pushed
        stranded,       ///< this crate can be pushed, but to no target
        wedged,         ///< this crate and its neighbours hold each other in place
        lonely_target,  ///< no crate can be pushed to this target
        no_order,       ///< nothing plainer than that every order of pushes fails
    };

    Cause cause = Cause::no_order;
    Named thing;
};

/// A way to lose a game that could have been won.
struct Softlock {
    std::vector<Step> steps;  ///< from the start. The last is the step of no return
    Place from = nowhere;     ///< where that step is made
    Place enters = nowhere;
    Lock opened;  ///< that it spends keys on, if any. Of several, it is one that takes those which are then lacking
    bool is_only_key = false;
    Loss loss;
};

/// A way to a thing that does not take what it should come `after`.
struct SequenceBreak {
    std::vector<Step> steps;  ///< from the start
    Named reached;
};

/// Why a search gave no answer.
struct Undecided {
    enum class Cause : std::uint8_t {
        budget,
        oversized,        ///< this crate or target is not one tile
        missed_ways,      ///< the graph lacks some ways of taking things like this goal
        sequence_budget,  ///< it ran out in the search for a SequenceBreak that ends at things like this
        sequence_crates,  ///< there is one to this only if crates can be pushed out of its way
    };

    Cause cause = Cause::budget;
    Named thing;
};

struct Verdict {
    enum class Result : std::uint8_t { solved, unwinnable, not_proven };

    Result result = Result::not_proven;
    std::vector<Step> steps;  ///< a way to win from the first start, if that was wanted
    /// If it is solved, Undecided is of softlocks.
    std::variant<std::monostate, Loss, Jam, Softlock, SequenceBreak, Undecided> problem;
    bool skipped_softlocks = false;  ///< since the player can push a crate
    Place start = nowhere;           ///< from which the problem was found
};

}  // namespace mazekit::map
