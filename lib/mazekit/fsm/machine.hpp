#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mazekit/bt/forest.hpp"
#include "mazekit/expr/syntax.hpp"

namespace mazekit::fsm {

/// What a guard can read without declaring it.
inline constexpr std::string_view state_time = "state_time", succeeded = "succeeded", failed = "failed";

struct Transition {
    std::size_t id = 0;               ///< its place in Machine::transitions
    std::optional<std::size_t> from;  ///< none for one of the `any` list
    std::size_t to = 0;
    std::string when;  ///< empty for always
    expr::Syntax guard;
    Spot spot;  ///< of its guard, or else its target
};

struct State {
    std::string name;
    Spot spot;
    const bt::Tree* tree = nullptr;
    std::vector<std::size_t> transitions;
};

/// A machine file with its trees. A lone tree is a machine too, with one state that has no name.
struct Machine {
    Document document;
    bt::Forest forest;
    Json params = Json::object();
    std::size_t initial = 0;
    std::vector<State> states;
    std::vector<Transition> transitions;
    std::vector<std::size_t> any;
    bool is_lone_tree = false;

    /// "Idle -> Chase", or "any -> Flee".
    [[nodiscard]] std::string name_of(const Transition& transition) const;
};

using MachinePtr = std::shared_ptr<const Machine>;

/// Null, with findings, if it or its trees have errors. Its trees are added to `forest` by their paths from `folder`.
std::unique_ptr<Machine> read_machine(Document document, bt::Forest forest, const std::string& folder,
                                      Findings& findings);

std::unique_ptr<Machine> read_machine(const std::string& path, bt::Workspace& workspace, Findings& findings);

/// The tree at `path` in `forest` as a machine. Null, with findings, if it has errors.
std::unique_ptr<Machine> read_lone_tree(const std::string& path, bt::Forest forest, const Spot& referrer,
                                        Findings& findings);

/// A machine or a lone tree, in the form of bt/standalone.hpp, and back.
Json to_standalone(const Machine& machine);
std::unique_ptr<Machine> from_standalone(const Document& document, const Json& saved,
                                         const bt::Implemented& implemented, Findings& findings);

}  // namespace mazekit::fsm
