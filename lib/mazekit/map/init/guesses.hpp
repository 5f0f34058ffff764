#pragma once

#include "mazekit/map/init/draft.hpp"
#include "mazekit/map/init/terrain.hpp"

/// The steps of guessing a legend for an editor's maps, in order. Each has a file, and asks about what it cannot tell.
namespace mazekit::map::init {

/// What the first steps have settled, for the later ones.
struct Game {
    const Evidence& evidence;
    Groups starts;
    Groups walls;
    bool is_side_on = false;
};

/// The groups that are the player's start: those with the plainest name, and others for the rooms that lack those.
Groups find_starts(const Evidence& evidence);

/// Takes only what is named as a wall and does not lie as floor does, or lies as nothing but a wall does.
Groups find_walls(const Evidence& evidence, const Groups& starts);

bool is_side_on(const Game& game);

void guess_walls(const Game& game, Draft& draft);
void guess_start(const Game& game, Draft& draft);
/// Keys, doors, links, goals and all else.
void guess_things(const Game& game, Draft& draft);
void guess_movement(const Game& game, Draft& draft);

/// In pixels: that of the smallest start, since a larger one is likelier to be an area. Nothing if they are points.
std::optional<Corner> start_size(const Game& game);
/// One that is made up, and fits through a gap of one tile.
Corner usual_size(const Game& game);
Json sized_movement(std::string_view kind, Corner size);

/// A link's `to`, out of the properties of those objects that name a level or an object. Null if none does.
Json guess_destination(const Evidence& evidence, const std::vector<Sighting>& objects);

}  // namespace mazekit::map::init
