#pragma once

#include <functional>
#include <string>

#include "mazekit/draw/shade.hpp"
#include "mazekit/fsm/machine.hpp"
#include "mazekit/fsm/outline.hpp"

namespace mazekit::draw {

/// A Mermaid state diagram. Where a state has several transitions, they are numbered in the order tried.
std::string machine_mermaid(const fsm::Machine& machine);

/// For a page. Each state is a card that holds its transitions and its inner states, so no guard is ever covered.
/// The arrows run down the right side. `shade` is given the part of each row that has one. Without it, rows and arrows
/// have their ids as `data-id`, for the page to light up.
Xml machine_svg(const fsm::Outline& machine, const std::function<Shade(std::size_t part)>& shade = {});

}  // namespace mazekit::draw
