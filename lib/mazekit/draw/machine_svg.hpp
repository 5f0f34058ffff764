#pragma once

#include <functional>

#include "mazekit/draw/shade.hpp"
#include "mazekit/fsm/outline.hpp"

namespace mazekit::draw {

/// For a report. Each state is a card that holds its transitions and its inner states, so no guard is ever covered.
/// The arrows run down the right side. `shade` is given the part of each row that has one.
Xml machine_svg(const fsm::Outline& machine, const std::function<Shade(std::size_t part)>& shade);

}  // namespace mazekit::draw
