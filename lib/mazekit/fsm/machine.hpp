#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/bt/forest.hpp"
#include "mazekit/bt/parameters.hpp"
#include "mazekit/runtime/api.hpp"

namespace mazekit::fsm {

/// What an expression can read without declaring it.
inline constexpr std::string_view state_time = "state_time", succeeded = "succeeded", failed = "failed";

/// One entry of a `set`.
struct Assignment {
    std::string name;
    expr::Formula value;
};

/// A way from one state to another, which is taken when its guard holds.
struct Transition {
    std::size_t id = 0;               ///< its place in Machine::transitions
    std::optional<std::size_t> from;  ///< the state that lists it; none for the machine's own `any`
    bool is_any = false;
    std::size_t to = 0;
    expr::Formula guard;  ///< its text is empty for always, and its spot is then the target's
    std::vector<Assignment> set;
};

/// A state of a machine. It names other states and transitions by their places in the machine's lists.
struct State {
    std::string name;
    Spot spot;
    std::optional<std::size_t> parent;
    std::size_t end = 0;                 ///< the states inside it come straight after it, up to this one
    std::optional<std::size_t> initial;  ///< given just if it has states inside
    bool has_history = false;
    const bt::Tree* tree = nullptr;  ///< as written; Machine::resolve gives the one to run
    bt::Properties with;
    std::vector<Assignment> set;
    std::vector<std::size_t> transitions;
    std::vector<std::size_t> any;
};

/// A machine's parameters and trees with their values, ready to be compiled. It points into the machine.
struct Resolved {
    bt::TreeUses uses;
    std::vector<const bt::Tree*> trees;  ///< by state

    /// The machine's own.
    [[nodiscard]] const bt::Properties& params() const { return uses.outer(); }
};

/// A machine file with its trees. A lone tree is a machine too, with one state that has no name.
struct MAZEKIT_API Machine {
    SourcePtr source;
    expr::Origin origin = expr::Origin::source;
    bt::Forest forest;
    std::vector<std::string> inputs;
    std::vector<std::string> events;
    bt::Properties params;
    std::vector<Assignment> set;
    std::size_t initial = 0;
    std::vector<State> states;  ///< each before those inside it
    std::vector<Transition> transitions;
    std::vector<std::size_t> any;
    bool is_lone_tree = false;

    [[nodiscard]] const std::string& path() const { return source->path; }

    /// Whether `inner` is `outer` or inside it: whether `outer` is active while `inner` is.
    [[nodiscard]] bool is_within(std::size_t inner, std::size_t outer) const {
        return inner >= outer && inner < states[outer].end;
    }

    /// The state and those around it, from the outside in.
    [[nodiscard]] std::vector<std::size_t> path_to(std::size_t state) const;

    /// A state's own transitions and then its `any`; with no state, the machine's `any`.
    [[nodiscard]] std::vector<std::size_t> listed_by(std::optional<std::size_t> state) const;

    /// The transitions that a tick tries while that is the innermost state, in order. The first that holds is taken.
    [[nodiscard]] std::vector<const Transition*> tried_in(std::size_t state) const;

    /// "Idle -> Chase", "any -> Flee" or "any in Fighting -> Flee".
    [[nodiscard]] std::string name_of(const Transition& transition) const;

    /// What a setting can change, with the defaults: its own parameters, then its trees'. A name may come twice.
    [[nodiscard]] bt::Properties settable() const;

    /// `settings` replace the defaults of the parameters that they name. If this adds errors, the result cannot run.
    /// For `traces`, see bt::TreeUses.
    [[nodiscard]] Resolved resolve(const bt::Properties& settings, Findings& findings, bool traces = false) const;

    /// Calls `visit(assignment)` for each entry of every `set`.
    template <class Visit>
    void each_assignment(Visit visit) const {
        for (const Assignment& each : set) visit(each);
        for (const State& state : states) {
            for (const Assignment& each : state.set) visit(each);
        }
        for (const Transition& transition : transitions) {
            for (const Assignment& each : transition.set) visit(each);
        }
    }
};

using MachinePtr = std::shared_ptr<const Machine>;

}  // namespace mazekit::fsm
