#pragma once

#include <array>

#include "support/sketch.hpp"

/// Random trees of all that a PlainTree can run.
namespace mazekit::test {

inline Sketch any_decorator(Random& random) {
    const char* type =
        std::array{"Flag", "Cooldown", "TimeLimit", "Loop", "Retry", "Invert", "Success", "Failure"}[random.pick(8)];
    return Sketch(type)
        .with("Seconds", random.pick(4))
        .with("Count", random.pick(4))
        .key("periodic", random.pick(2) == 0)
        .key("inverseCheckCondition", random.pick(6) == 0);
}

inline Sketch any_tree(Random& random, int depth) {
    std::vector<Sketch> children;
    const bool is_leaf = depth == 0 || random.pick(4) == 0;
    for (std::uint32_t left = is_leaf ? 0 : random.pick(4); left > 0; --left)
        children.push_back(any_tree(random, depth - 1));
    Sketch node = is_leaf
                      ? Sketch(std::array{"A", "B", "C", "D", "Wait"}[random.pick(5)]).with("Seconds", random.pick(3))
                      : Sketch(std::array{"Sequence", "Selector", "ReactiveSequence", "ReactiveSelector",
                                          "Parallel"}[random.pick(5)],
                               children)
                            .with("Policy", random.pick(2) == 0 ? "RequireOne" : "RequireAll");
    while (random.pick(3) == 0) node = node.under(any_decorator(random));
    while (random.pick(6) == 0)
        node = node.served_by(Sketch("S").key("firstTickTime", random.pick(3)).key("timeBetweenTicks", random.pick(3)));
    return node;
}

}  // namespace mazekit::test
