#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mazekit/expr/expression.hpp"
#include "mazekit/fsm/behaviour.hpp"

namespace mazekit::aitest {

/// What an `always` calls a state or an item: the prefix, and `_` for whatever cannot be part of a name.
std::string name_for(std::string_view prefix, std::string_view title);

/// A file's `always` expressions. They have a blackboard of their own, since they see more than the brain does: which
/// states are active, what ran, what stubs answered, and the events that the tick has used up.
class Always {
public:
    /// `constants` are the parameters that are not on the brain's blackboard. `is_stubbed` is by item. An unknown name
    /// is an error.
    Always(const std::vector<expr::Formula>& formulas, const fsm::Behaviour& behaviour, expr::Constants constants,
           const std::vector<bool>& is_stubbed, Findings& findings);

    /// For a new agent.
    void restart();
    void note_active(std::size_t state, bool is_active) { mark(by_state_[state], is_active); }

    void before_tick(const bt::Agent& agent);
    void note_ran(std::size_t item) { mark(by_item_[item], true); }
    void note_answer(std::size_t condition, bool answer) { mark(answers_[condition], answer); }
    /// What it would answer now, which is unset if it has no stub.
    void note_stub(std::size_t condition, expr::Value answer) { mark(stubs_[condition], answer); }
    /// Those whose stubs are read.
    [[nodiscard]] const std::vector<std::size_t>& conditions() const { return conditions_; }
    void after_tick(const bt::Agent& agent, bt::Time now, bt::Time time_in_state, std::optional<bt::Status> status);

    [[nodiscard]] bool holds(std::size_t index) const { return expressions_[index].holds(blackboard_); }
    /// Says that it does not hold, and with which values.
    [[nodiscard]] std::string breach(std::size_t index) const;

private:
    using Slots = std::vector<expr::Slot>;

    /// From the brain's blackboard to ours.
    struct Copy {
        expr::Slot from;
        expr::Slot to;
    };

    /// Notes where the name's value comes from, and says whether it is known.
    bool bind(const std::string& name, expr::Slot slot, const fsm::Behaviour& behaviour);
    bool bind_condition(const std::string& name, expr::Slot slot, const bt::Item& item);
    void copy(const std::vector<Copy>& copies, const bt::Agent& agent);

    void mark(const Slots& slots, expr::Value value) {
        for (const expr::Slot slot : slots) blackboard_[slot] = value;
    }

    std::vector<expr::Expression> expressions_;
    expr::Blackboard blackboard_;
    std::vector<Slots> by_state_;
    std::vector<Slots> by_item_;
    Slots all_ran_;
    std::vector<Slots> answers_;  ///< by item, like the next
    std::vector<Slots> stubs_;
    Slots all_answers_;
    std::vector<std::size_t> conditions_;
    std::vector<Copy> events_;
    std::vector<Copy> others_;
    std::optional<expr::Slot> state_time_;
    std::optional<expr::Slot> time_;
    std::optional<expr::Slot> brains_time_;  ///< where a step may have set it
    Slots succeeded_;
    Slots failed_;
};

}  // namespace mazekit::aitest
