#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "mazekit/pacman/maze.hpp"
#include "mazekit/pacman/position.hpp"
#include "mazekit/runtime/random.hpp"

namespace mazekit::pacman {

/// A straight run that ends at a tile's centre. An actor needs its brain only between legs.
struct alignas(32) Leg {
    /// Going right or down across an edge, it is the level's size rather than 0, so that no point of a leg wraps.
    Position end;
    Position step;            ///< of one turn
    Tile tile;                ///< at its end
    int cost;                 ///< the progress that it takes
    mutable const Leg* next;  ///< the legs from there, by direction; null until somebody goes on
    Direction heading;
    std::uint8_t exits;
    /// What `random` picks among: the exits other than straight back, or back if that is the only one. With no exit
    /// it is `none`, whose leg goes nowhere.
    std::uint8_t choice_count;
    std::array<Direction, 3> choices;

    [[nodiscard]] bool has_exit(Direction way) const { return map::Ways{exits}.has(way); }

    /// `random`.
    [[nodiscard]] Direction wander(Random& stream) const { return choices[stream.pick(choice_count)]; }
};

/// Lays a maze's legs as actors come to need them, so a short batch on a huge level costs only what it sees.
class Tracks {
public:
    enum class Reach : std::uint8_t {
        one_tile,
        to_next_choice  ///< as far as `random` would go straight on
    };

    Tracks(const map::Grid& grid, Reach reach) : grid_(grid), reach_(reach) {}

    /// For an actor that is placed there: a leg that heads left and goes nowhere. Each call lays a new one.
    const Leg& standing_at(Tile tile);

    const Leg& after(const Leg& leg, Direction way) {
        if (leg.next == nullptr) [[unlikely]]
            link(leg);
        return leg.next[map::index(way) & 3U];
    }

private:
    void link(const Leg& leg);
    Leg* make_room(std::size_t legs);
    [[nodiscard]] Leg run_from(Tile tile, Direction way) const;
    [[nodiscard]] Leg leg_to(Tile end, Direction heading, int tiles) const;
    [[nodiscard]] map::Ways ways_on(Tile tile, Direction heading) const;

    const map::Grid& grid_;
    Reach reach_;
    std::vector<const Leg*> by_tile_;
    std::vector<std::vector<Leg>> blocks_;  ///< none grows past its first capacity, so legs never move
};

}  // namespace mazekit::pacman
