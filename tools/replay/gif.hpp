#pragma once

#include <string>

#include "mazekit/draw/replay_page.hpp"

namespace mazekit::tools {

/// The bytes of an animated GIF that loops. Throws UsageError if it would have too many pixels.
std::string replay_gif(const sim::Game& game, const replay::Replay& replay, draw::Excerpt excerpt, int every);

}  // namespace mazekit::tools
