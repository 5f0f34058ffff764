#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

/// The movement of a player with a size, written a second time: one box, moved a frame at a time. All is in pixels and
/// frames, and y runs down.
namespace mazekit::test::bodies {

enum class Kind : std::uint8_t {
    wall,
    rising_slope,  ///< the half of a square that is under its diagonal, which rises to the right
    falling_slope,
    door,
    platform,
    lift,  ///< a platform that travels
    ladder,
    shaft,  ///< a ladder that opens
    spring,
    hazard,
    link,
    key,
    boots,  ///< they give the player's `gifted` moves
    gem,    ///< needed to win
    exit,
    coin,  ///< optional
};

struct Piece {
    Kind kind;
    double left, top, right, bottom;
    double to_x = 0, to_y = 0;  ///< how far a lift travels, right or down, or where a link puts the player's feet
    int number = 0;             ///< of a key, from 0. The first two are of the door's colour, and the third is not
};

struct Moves {
    double run = 2, gravity = 0, jump = 0;  ///< with no gravity, the level is seen from above
    double acceleration = INFINITY, fall_speed = INFINITY, fall_gravity = 0;
    double wall_push = 0, wall_jump = 0, dash = 0;
    int air_jumps = 0, coyote_frames = 0, dash_frames = 0;
    bool short_jumps = true, drop_through = false, gravity_on_takeoff = true;
};

struct Stage {
    double width = 0, height = 0;
    double body_width = 0, body_height = 0;
    double start_x = 0, start_y = 0;  ///< of the feet
    double launch = 0;                ///< of each spring
    Moves moves, gifted;
    std::vector<Piece> pieces;
    int door_price = 1;  ///< how many keys of its own colour the door takes

    /// Whether a player with its feet there is further than `depth` into a wall or a slope.
    [[nodiscard]] bool is_in_wall(double x, double y, double depth) const;
};

struct Terms {
    double strength = 1;   ///< multiplies every speed
    double slack = 0;      ///< a coin is this much larger on each side
    int fineness = 1;      ///< 1, 2 or 4. A finer search takes fewer states for one, so it misses less
    bool has_key = false;  ///< from the start
};

struct Ruling {
    std::vector<bool> is_touched;  ///< by piece, without dying. It is kept from `key` on
    bool can_win = false;
    bool can_die = false;
    bool has_softlock = false;
};

/// By a breadth-first search. Each state in it is one that the player can really be in.
Ruling judge(const Stage& stage, const Terms& terms);

}  // namespace mazekit::test::bodies
