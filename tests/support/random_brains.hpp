#pragma once

#include "support/sketch.hpp"

/// Seeded brains over the code of a Rig.
namespace mazekit::test {

/// Without `draws`, it has only what PlainTree models: nothing that draws a number or reads the blackboard.
Sketch any_tree(Random& random, int depth, bool draws = true);

/// Nested states with history and `set`, the input `n`, the event `hit`, and the trees "0" and "1".
Json any_machine(Random& random);

}  // namespace mazekit::test
