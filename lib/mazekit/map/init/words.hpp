#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mazekit::map::init {

/// What a name says that its things are.
enum class Meaning : std::uint8_t {
    none,
    solid,       ///< says outright that it blocks, as "Collision" does
    wall,        ///< which may be only the picture of one
    ground,      ///< a wall from the side, and floor from above
    ledge,       ///< a "platform", which some games can jump through and some cannot
    one_way,     ///< a platform that is plainly no wall
    foreground,  ///< the layer that is played on, or one that is drawn over it
    scenery,
    passage,  ///< looks like a wall, and is not
    player,
    start,
    spawn,  ///< which may be anyone's
    enemy,
    key,
    door,
    link,
    exit,
    goal,
    trinket,  ///< a goal that comes in numbers, and that a win seldom needs
    crate,
    target,
    bridge,
    ladder,
    spring,
    hazard,
    water,
};

/// In lower case, however it is spelled: "PLAYER_START", "playerStart2" and "playerstart" give "player" and "start".
std::vector<std::string> words_in(std::string_view name);

/// Goes by whole words, and mostly by the last: a "BossDoor" is a door, and "Wall_shadows" are scenery.
Meaning meaning_of(std::string_view name);

bool is_start(Meaning meaning);

/// Whether a node's class is only Godot's type for it, such as "Area2D".
bool is_type(std::string_view class_name);

}  // namespace mazekit::map::init
