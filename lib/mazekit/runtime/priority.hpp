#pragma once

#include <cstddef>

namespace mazekit::runtime {

/// The rule of priority, which a tick and the checks of a machine both go by. The active states are tried from the
/// outside in, each with its transitions in order, and an `any` is passed over while its target is active.
///
/// `listed_at(depth)` gives the transitions of the active state at that depth, where the machine itself is 0. They are
/// offered to `takes(transition, depth)` until that is true.
template <class ListedAt, class IsActive, class Takes>
void try_by_priority(std::size_t innermost, ListedAt listed_at, IsActive is_active, Takes takes) {
    for (std::size_t depth = 0; depth <= innermost; ++depth) {
        for (const auto& transition : listed_at(depth)) {
            if (transition.is_any && is_active(transition.to)) continue;
            if (takes(transition, depth)) return;
        }
    }
}

}  // namespace mazekit::runtime
