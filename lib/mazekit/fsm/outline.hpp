#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazekit/core/json.hpp"
#include "mazekit/fsm/machine.hpp"

namespace mazekit::fsm {

/// A machine as indented rows of text: all that is needed to draw it where its files are not at hand. Transitions come
/// in the order in which a tick tries them.
struct Outline {
    struct Row {
        std::string title;
        std::string note;       ///< a state's tree, or a transition's guard
        std::size_t depth = 0;  ///< the deeper rows that follow a state are inside it
        /// Its place among the file's states and transitions as they are written, which is how coverage lists them.
        /// The heading of the machine's `any` has none.
        std::optional<std::size_t> part;
        std::optional<std::size_t> target;  ///< for a transition, the row of the state that it leads to
        std::optional<std::size_t> id;      ///< its place in the machine's states or transitions; it is not saved
    };

    std::string path;
    std::vector<Row> rows;

    [[nodiscard]] Json save() const;
    /// Nothing if it is damaged.
    static std::optional<Outline> restore(const Json& saved);
};

Outline outline_of(const Machine& machine);

/// "hits = hits + 1, angry = true".
std::string set_text(const std::vector<Assignment>& set);

/// "attack.json with Damage = 5", for a state that has a tree.
std::string tree_text(const State& state);

}  // namespace mazekit::fsm
