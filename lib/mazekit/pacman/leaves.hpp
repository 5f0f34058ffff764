#pragma once

#include "mazekit/fsm/behaviour.hpp"

namespace mazekit::pacman {

/// The leaves that steer an actor. Each gives a direction and succeeds, or has none to give and fails. Their host is
/// a View. Replays name them, so what each one does must never change.
const fsm::Registry& leaves();

}  // namespace mazekit::pacman
