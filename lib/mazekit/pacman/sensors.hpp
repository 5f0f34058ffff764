#pragma once

#include <vector>

#include "mazekit/pacman/view.hpp"

namespace mazekit::pacman {

/// A tree or machine compiled for this game, with the sensors that it reads.
struct Script {
    struct Reading {
        expr::Slot slot;
        std::uint32_t sight;  ///< the brain treats all distances beyond this alike
        expr::Value (*sense)(const View&);
    };

    /// Throws InputError if it reads a name that no sensor provides and nothing writes.
    explicit Script(fsm::Behaviour compiled);

    fsm::Behaviour behaviour;
    std::vector<Reading> readings;
    bt::Agent fresh;
};

}  // namespace mazekit::pacman
