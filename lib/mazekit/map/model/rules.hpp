#pragma once

#include <array>

#include "mazekit/core/findings.hpp"

namespace mazekit::rules {

inline constexpr Rule bad_legend{"bad-legend", Severity::error, "A legend contradicts itself or names what it lacks."};

inline constexpr Rule unused_symbol{"unused-symbol", Severity::warning, "Nothing in a legend's maps matches a symbol."};

inline constexpr Rule no_walls{"no-walls", Severity::warning,
                               "A map has no walls, where most of its legend's have some."};
inline constexpr Rule bad_map{"bad-map", Severity::error, "An editor's file cannot be read as its format says."};
inline constexpr Rule missing_file{"missing-file", Severity::error, "A map names a file that is not there."};
inline constexpr Rule unknown_tile{"unknown-tile", Severity::error, "A tile is in no tileset, or outside its image."};
inline constexpr Rule broken_reference{"broken-reference", Severity::error, "A reference names no object."};
inline constexpr Rule duplicate_id{"duplicate-id", Severity::error, "Two objects or levels share an id."};
inline constexpr Rule stale_export{"stale-export", Severity::error, "An export differs from the map that it is of."};
inline constexpr Rule stacked_objects{"stacked-objects", Severity::warning, "Two objects are alike in all but id."};
inline constexpr Rule absolute_path{"absolute-path", Severity::warning, "A path will not be there on another machine."};

inline constexpr Rule empty_level{"empty-level", Severity::error, "A level has no rows."};
inline constexpr Rule unknown_symbol{"unknown-symbol", Severity::error, "A symbol is not in the legend."};
inline constexpr Rule ragged_row{"ragged-row", Severity::error, "A row is not as wide as the others."};
inline constexpr Rule player_count{"player-count", Severity::error, "A level does not have exactly one player."};
inline constexpr Rule no_pellets{"no-pellets", Severity::error, "A level has nothing to collect."};
inline constexpr Rule symbol_count{"symbol-count", Severity::error, "A count is outside the legend's bounds."};
inline constexpr Rule level_size{"level-size", Severity::error, "A level's size is outside the legend's bounds."};
inline constexpr Rule not_checked{"not-checked", Severity::warning, "A level's paths could not be checked."};
inline constexpr Rule unreachable_pellet{"unreachable-pellet", Severity::error,
                                         "Something that must be collected cannot be reached."};
inline constexpr Rule unreachable_goal{"unreachable-goal", Severity::error,
                                       "A goal, a target or every exit cannot be reached."};
inline constexpr Rule buried{"buried", Severity::error, "A start or an enemy is in a wall, or an enemy off the map."};
inline constexpr Rule unreachable_level{"unreachable-level", Severity::warning, "No start leads to a room."};
inline constexpr Rule overlapping_levels{"overlapping-levels", Severity::warning, "Two rooms cover the same ground."};
inline constexpr Rule unused_accept{"unused-accept", Severity::warning,
                                    "A finding that a legend accepts is not there."};
inline constexpr Rule bad_link{"bad-link", Severity::error, "A link leads to nothing, off the map or into a wall."};
inline constexpr Rule bad_door{"bad-door", Severity::error, "A door does not say how many keys it takes."};
inline constexpr Rule unwinnable{"unwinnable", Severity::error, "No order of moves wins a level."};
inline constexpr Rule softlock{"softlock", Severity::warning, "Some moves lead to where a level can no longer be won."};
inline constexpr Rule close_call{"close-call", Severity::warning, "A jump that is needed is within 3% of the limit."};
inline constexpr Rule sequence_break{"sequence-break", Severity::error,
                                     "Something can be reached before what it should come after."};
inline constexpr Rule not_proven{"not-proven", Severity::warning, "The search for a win or a softlock gave no answer."};
inline constexpr Rule requirement{"requirement", Severity::error, "Something that the legend requires does not hold."};
inline constexpr Rule one_sided_tunnel{"one-sided-tunnel", Severity::error,
                                       "An opening in the edge faces a tile that cannot be entered."};
inline constexpr Rule open_edge{"open-edge", Severity::error, "The player can walk off the level."};
inline constexpr Rule trapped_ghost{"trapped-ghost", Severity::warning, "A ghost can never get into the play area."};
inline constexpr Rule unfair_start{"unfair-start", Severity::warning,
                                   "An enemy starts within two steps of the player."};
inline constexpr Rule level_gap{"level-gap", Severity::warning, "Numbers are missing from a folder of level#.txt."};
inline constexpr Rule level_name{"level-name", Severity::off, "A level is not called level#.txt or level##.txt."};
inline constexpr Rule duplicate_level{"duplicate-level", Severity::warning, "Two levels in a folder are the same."};

/// Those whose severity a legend can set.
inline constexpr std::array of_levels{
    unused_symbol,      missing_file,       unknown_tile, broken_reference, duplicate_id, absolute_path,   empty_level,
    unknown_symbol,     ragged_row,         player_count, no_pellets,       symbol_count, level_size,      not_checked,
    unreachable_pellet, one_sided_tunnel,   open_edge,    trapped_ghost,    unfair_start, level_gap,       level_name,
    duplicate_level,    unreachable_goal,   bad_link,     bad_door,         requirement,  unwinnable,      softlock,
    not_proven,         no_walls,           close_call,   sequence_break,   stale_export, stacked_objects, buried,
    unreachable_level,  overlapping_levels, unused_accept};

}  // namespace mazekit::rules
