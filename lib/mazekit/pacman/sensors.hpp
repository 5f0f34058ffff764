#pragma once

#include <vector>

#include "mazekit/pacman/view.hpp"

namespace mazekit::pacman {

struct Sensor {
    /// How its value can change while no actor is placed, frightened or released.
    enum class Change : std::uint8_t { never, with_time, by_steps, any_way };

    std::string_view name;
    Change change;
    bool sees_board;  ///< whether a ghost's depends on more than itself, the player's place and the time
    expr::Value (*sense)(const View&);
};

/// A tree or machine compiled for this game, with the sensors that it reads.
struct Script {
    struct Reading {
        expr::Slot slot;
        std::uint32_t sight;  ///< the brain treats all distances beyond this alike
        const Sensor* sensor;
    };

    /// Throws InputError if it reads a name that no sensor provides and nothing writes.
    Script(const sim::Setup& setup, const sim::Brain& brain);

    /// Works out from the sleep of the view's mind, which holds now, when its nap ends and what `distance` must stay
    /// in.
    void plan_nap(const View& view) const;

    bool sees_board = false;  ///< see Mind
    fsm::Behaviour behaviour;
    std::vector<Reading> readings;
    std::uint32_t distance_sight = 0;
    bt::Agent fresh;
    bool may_sleep = true;  ///< not if it reads `hunger`, which goes by when it was read
};

}  // namespace mazekit::pacman
