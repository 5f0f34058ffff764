#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "mazekit/core/random.hpp"
#include "mazekit/map/level.hpp"
#include "mazekit/pacman/rules.hpp"

namespace mazekit::pacman {

using map::Direction;
using map::Tile;

/// In quarter tiles.
struct Position {
    int x = 0;
    int y = 0;

    bool operator==(const Position&) const = default;
};

/// A straight run that ends at a tile's centre, or a stay there. An actor needs its brain only between legs.
struct Leg {
    /// Added to a direction: facing that way, but going nowhere.
    static constexpr unsigned staying = 4;
    static constexpr std::array<Position, 8> steps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

    std::int16_t end_x = 0;
    std::int16_t end_y = 0;
    std::uint8_t turns = 0;  ///< that it takes
    std::uint8_t way = staying;

    // What `random` can do next: any of `choices` legs from `next` on, passing over the one at `back`.
    std::uint8_t choices = 0;
    std::uint8_t back = 0;
    std::uint32_t next = 0;

    static Leg to(Position end, unsigned turns, unsigned way) {
        return {static_cast<std::int16_t>(end.x), static_cast<std::int16_t>(end.y), static_cast<std::uint8_t>(turns),
                static_cast<std::uint8_t>(way)};
    }

    [[nodiscard]] Position end() const { return {end_x, end_y}; }
    [[nodiscard]] Position step() const { return steps[way]; }
    [[nodiscard]] Direction heading() const { return static_cast<Direction>(way % staying); }
};

struct GhostStart {
    Leg start;
    Leg home;
    int cage_order;  ///< from 1; 0 for a free ghost
};

enum class Food : std::uint8_t { none, pellet, power };

/// A level as the game plays it.
class Maze final : public sim::Level {
public:
    /// Null, with findings, if the level is not one that Pac-Man can play.
    static std::shared_ptr<const Maze> from(map::Level level, Findings& findings);

    explicit Maze(map::Level level);

    map::Grid grid;
    Leg player_start;
    std::vector<GhostStart> ghost_starts;
    std::vector<Food> food;  ///< by tile
    std::uint32_t pellets = 0;

    [[nodiscard]] Json save() const override { return board(); }
    [[nodiscard]] Json board() const override { return map::to_board(grid); }

    /// The tile that a centred actor is on.
    [[nodiscard]] Tile tile(Position at) const { return grid.tile({at.x >> 2, at.y >> 2}); }

    /// Half-way between two, it is the one to the right or below.
    [[nodiscard]] Tile nearest_tile(Position at) const {
        return tile(wrapped({at.x + quarters / 2, at.y + quarters / 2}));
    }

    /// Where an actor is that has that many turns of the leg still ahead.
    [[nodiscard]] Position along(const Leg& leg, int ahead) const {
        return wrapped({leg.end_x - leg.step().x * ahead, leg.end_y - leg.step().y * ahead});
    }

    /// The fewest quarter-tile steps, by either of them, after which two actors could touch. 0 if they do.
    [[nodiscard]] int steps_to_touch(Position one, Position other) const {
        const auto on_axis = [](int apart, int size) { return std::max(std::min(apart, size - apart), touch_reach); };
        return on_axis(std::abs(one.x - other.x), size_.x) + on_axis(std::abs(one.y - other.y), size_.y) -
               2 * touch_reach;
    }

    /// What a brain's answer comes to at the end of a leg: a direction that is an exit becomes the heading, and the
    /// actor stays put if there was none or its heading is not an exit.
    [[nodiscard]] Leg obey(const Leg& last, Direction answer) const {
        const map::Ways exits = grid.exits(tile(last.end()));
        const unsigned way = map::index(exits.has(answer) ? answer : last.heading());
        if (answer == Direction::none || !exits.has(static_cast<Direction>(way)))
            return Leg::to(last.end(), 1, way + Leg::staying);
        return Leg::to(wrapped({last.end_x + Leg::steps[way].x * quarters, last.end_y + Leg::steps[way].y * quarters}),
                       quarters, way);
    }

    /// What `random` picks among: the exits other than straight back, or back if that is the only one.
    [[nodiscard]] map::Ways ways_on(Tile at, Direction heading) const {
        const map::Ways forward = grid.exits(at).without(opposite(heading));
        return forward.empty() ? grid.exits(at) : forward;
    }

    /// The same pick, for an actor that has had no other brain since it was placed, with the whole run that it begins.
    [[nodiscard]] const Leg& wander(const Leg& last, Random& stream) const {
        const std::uint32_t picked = stream.pick(last.choices);
        return legs_[last.next + picked + (picked >= last.back ? 1 : 0)];
    }

private:
    [[nodiscard]] Position wrapped(Position at) const {
        if (static_cast<unsigned>(at.x) >= static_cast<unsigned>(size_.x)) [[unlikely]]
            at.x += at.x < 0 ? size_.x : -size_.x;
        if (static_cast<unsigned>(at.y) >= static_cast<unsigned>(size_.y)) [[unlikely]]
            at.y += at.y < 0 ? size_.y : -size_.y;
        return at;
    }

    /// Gives each tile's first leg, where it has any.
    std::vector<std::uint32_t> lay_legs(const std::vector<Tile>& homes);
    [[nodiscard]] Leg leg_to(Tile end, unsigned turns, unsigned way,
                             const std::vector<std::uint32_t>& first_legs) const;

    Position size_;
    std::vector<Leg> legs_;  ///< a tile's are together, in the order of its exits
};

}  // namespace mazekit::pacman
