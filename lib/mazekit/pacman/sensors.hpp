#pragma once

#include <vector>

#include "mazekit/pacman/view.hpp"

namespace mazekit::pacman {

struct Sensor {
    /// How its value can change while no actor is placed, frightened or released.
    enum class Change : std::uint8_t { never, with_time, as_actors_walk, any_way };

    std::string_view name;
    Change change;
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
    explicit Script(fsm::Behaviour compiled);

    /// For how many more ticks the slot is sure to stay in that range, which it is in now.
    [[nodiscard]] Tick ticks_within(const runtime::Range& range, View& view) const;

    fsm::Behaviour behaviour;
    std::vector<Reading> readings;
    bt::Agent fresh;
    bool may_sleep = true;  ///< not if it reads `hunger`, which goes by when it was read
};

}  // namespace mazekit::pacman
