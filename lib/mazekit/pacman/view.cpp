#include "mazekit/pacman/view.hpp"

namespace mazekit::pacman {

View::Sighting View::nearest_ghost(bool frightened) const {
    map::DistanceField& field = to_player();
    Sighting nearest;
    bool any = false;
    do {
        world.each<Position, Timers>([&](const Position& at, const Timers& ghost) {
            if (!(frightened ? is_prey(ghost) : is_dangerous(ghost))) return;
            any = true;
            const Tile there = maze.nearest_tile(at);
            if (const std::uint32_t distance = field.known(there); distance < nearest.distance)
                nearest = {distance, there};
        });
    } while (any && nearest.distance == map::unreachable && field.grow());
    return nearest;
}

}  // namespace mazekit::pacman
