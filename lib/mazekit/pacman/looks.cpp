#include "mazekit/pacman/looks.hpp"

#include <cmath>
#include <numbers>

#include "mazekit/core/ranges.hpp"

namespace mazekit::pacman {
namespace {

using sim::Look;
using sim::Shape;

constexpr std::uint32_t yellow = 0xffe03a, cream = 0xffd9b0, pink = 0xff9ecb, blue = 0x3350ff, navy = 0x14204d,
                        white = 0xffffff;
constexpr std::array<std::uint32_t, 8> ghost_colours{0xff4545, 0xff9ee2, 0x3fe0f0, 0xffa94d,
                                                     0x52e06a, 0xa678ff, 0xb9c2d6, 0xb5763a};
constexpr std::array gapes{0.05, 0.4, 0.7, 0.4};  ///< half the angle of the mouth
constexpr std::array moods{Mood::hunting, Mood::frightened, Mood::waiting};

// looks() holds the board's, then the player's, then the ghosts'.
const std::array<Look, 4> board_looks{{{{{{{0, 0}}, 0.12, cream}}, "·", cream, '.'},
                                       {{{{{0, 0}}, 0.3, cream}}, "●", cream, '*'},
                                       {{{{{-0.5, 0}, {0.5, 0}}, 0.07, pink}}, "╌", pink, '$'},
                                       {{{{{0, -0.5}, {0, 0.5}}, 0.07, pink}}, "╌", pink, '|'}}};
constexpr std::size_t first_player_look = board_looks.size();
constexpr std::size_t first_ghost_look = first_player_look + gapes.size() * map::directions.size();

std::vector<Shape::Corner> arc(double radius, double from, double to) {
    constexpr int sides = 20;
    std::vector<Shape::Corner> corners;
    for (int i = 0; i <= sides; ++i) {
        const double angle = std::lerp(from, to, static_cast<double>(i) / sides);
        corners.push_back({radius * std::cos(angle), radius * std::sin(angle)});
    }
    return corners;
}

Look draw_player(map::Point facing, double gape) {
    const double ahead = std::atan2(facing.y, facing.x);
    Shape body{arc(0.46, ahead + gape, ahead + 2 * std::numbers::pi - gape), 0, yellow};
    body.corners.push_back({-0.08 * facing.x, -0.08 * facing.y});
    return {{body}, "@", yellow};
}

Look draw_ghost(std::uint32_t colour, map::Point facing, Mood mood) {
    Look look{{{arc(0.42, std::numbers::pi, 2 * std::numbers::pi), 0, colour}}, "M", colour};
    Shape& body = look.shapes.front();
    for (int point = 0; point <= 6; ++point) body.corners.push_back({0.42 - 0.14 * point, point % 2 == 0 ? 0.44 : 0.3});
    if (mood == Mood::frightened) std::tie(body.colour, look.glyph, look.colour) = std::tuple(blue, "w", white);
    if (mood == Mood::waiting)
        std::tie(body.colour, look.glyph) = std::tuple(colour >> 1 & 0x7f7f7fU, "m");  // half as bright
    for (const double side : {-0.18, 0.18}) {
        look.shapes.push_back({{{side + 0.02 * facing.x, -0.08 + 0.02 * facing.y}}, 0.14, white});
        look.shapes.push_back({{{side + 0.07 * facing.x, -0.08 + 0.07 * facing.y}}, 0.07, navy});
    }
    return look;
}

std::vector<Look> draw_all() {
    std::vector<Look> all(board_looks.begin(), board_looks.end());
    for (const double gape : gapes) {
        for (const map::Direction way : map::directions) all.push_back(draw_player(map::unit_steps[index(way)], gape));
    }
    for (const Mood mood : moods) {
        for (const std::uint32_t colour : ghost_colours) {
            for (const map::Direction way : map::directions)
                all.push_back(draw_ghost(colour, map::unit_steps[index(way)], mood));
        }
    }
    return all;
}

}  // namespace

const std::vector<Look>& looks() {
    static const std::vector<Look> all = draw_all();
    return all;
}

std::size_t player_look(map::Direction heading, int step) {
    return first_player_look + (step + 2) % gapes.size() * map::directions.size() + index(heading);
}

std::size_t ghost_look(std::size_t ghost, map::Direction heading, Mood mood) {
    const std::size_t costume = index_of(moods, mood).value() * ghost_colours.size() + ghost % ghost_colours.size();
    return first_ghost_look + costume * map::directions.size() + index(heading);
}

std::map<map::Role, std::vector<Look>> role_looks() {
    using enum map::Role;
    std::vector<Look> ghosts;
    ghosts.reserve(ghost_colours.size());
    for (std::size_t i = 0; i < ghost_colours.size(); ++i)
        ghosts.push_back(looks()[ghost_look(i, map::Direction::left, Mood::hunting)]);
    return {{player, {looks()[player_look(map::Direction::left, 0)]}},
            {pellet, {board_looks[0]}},
            {power, {board_looks[1]}},
            {spawn, {board_looks[2]}},
            {ghost, ghosts},
            {caged, ghosts}};
}

}  // namespace mazekit::pacman
