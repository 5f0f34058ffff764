#pragma once

#include "mazekit/fsm/behaviour.hpp"

namespace mazekit::pacman {

/// The leaves that steer an actor. Each gives a direction and succeeds, or has none to give and fails. Their host is
/// a View. Replays name them, so what each one does must never change. `on_board_leaf` is called when one is
/// compiled that looks at the pellets or at other ghosts. Only observed leaves note their aim in the View.
fsm::Registry leaves(const std::function<void()>& on_board_leaf = [] {}, bool are_observed = false);

}  // namespace mazekit::pacman
