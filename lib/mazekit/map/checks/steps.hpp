#pragma once

#include "mazekit/map/checks/reporter.hpp"
#include "mazekit/map/moves/reach.hpp"
#include "mazekit/map/solve/verdict.hpp"
#include "mazekit/map/world/world.hpp"

/// The steps of check_world(), in order. Each has a file of its own.
namespace mazekit::map {

/// The rules on how many of each thing each level has. Says whether the paths can be checked next.
bool check_counts(const Reporter& reporter);

/// Reports starts and enemies that are in a wall, and enemies that are off the map. False if a start is.
bool check_buried(const Reporter& reporter);

/// Reports the rooms of a layout that the player cannot get to. `reach` is null for a world that no start leads to.
void check_rooms(const Reporter& reporter, const Reach* reach);

/// Holds each thing to its symbol's `require`, and each level to the legend's. False if a level fails one of the
/// legend's, and that is an error.
bool check_requirements(const Reporter& reporter);

/// The rules on where the play area meets a level's edge, and on where enemies start.
void check_paths(const Reporter& reporter, const Reach& reach);

/// False if no rule would have anything to say of where the player can get to.
bool has_paths_to_check(const Level& level);

/// Things, with their levels.
using Missed = std::vector<std::pair<std::size_t, Thing>>;

/// Reports what keeps a level from being won, and jumps that only just succeed. It calls the steps below.
///
/// If some of what is out of reach is excused, it reports nothing, but gives those things: ask again without them.
std::variant<Verdict, Missed> check_winning(const Reporter& reporter, const Reach& play_area, const Question& question);

/// The rule that is broken where a goal, a target or an exit is out of reach.
const Rule& unreachable_rule(const Symbol& symbol);

/// Why a player cannot win.
struct Shortfall {
    Missed missed;
    Place stuck_at = nowhere;  ///< if they are all in reach at first, where the player loses the way to one
};

/// What must be reached from each start, and cannot be.
Missed find_missed(const Reach& play_area);

/// One that the player gets to, and that was meant to be followed, or null.
const Link* find_broken_link(const Reach& play_area);

/// Reports what find_missed() gives, once for each pocket of it. A jump that fails is measured `as_given`.
void check_goals(const Reporter& reporter, const Reach& play_area, const Reach& as_given);

/// Reports the jumps that only the `able` player makes, on the way to what the other misses.
void report_close_calls(const Reporter& reporter, const Reach& able, const Reach& unable, const Shortfall& shortfall,
                        std::string_view how_close);

/// Reports each symbol that can be reached without what it should come `after`. Gives the verdict back, with the first
/// such way as its problem.
Verdict check_sequence(const Reporter& reporter, const MoveGraph& graph, const Effort& effort, Verdict verdict);

/// Turns a verdict's problem, if it has one, into a finding that says what to change.
void report_verdict(const Reporter& reporter, const Verdict& verdict);

}  // namespace mazekit::map
