#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "mazekit/expr/expression.hpp"
#include "mazekit/fsm/machine.hpp"

namespace mazekit::fsm {

/// Looks for inputs under which a machine's guards come out a certain way. A guard can only change its mind at the
/// constants that it compares a name with, so trying those and one value in each gap between them is exact.
class Solver {
public:
    enum class Answer : std::uint8_t {
        no,
        yes,
        unknown,   ///< it depends on something that is not a name compared with a constant
        undecided  ///< it depends on a name that has no value yet
    };

    explicit Solver(const Machine& machine);

    /// Under the values chosen so far. With `inputs_only`, whatever else a guard reads is unknown, since that may
    /// change from tick to tick.
    Answer guard(const Transition& transition, bool inputs_only);

    /// Chooses values until `question` is answered yes. Gives unknown once that has taken too much work.
    Answer search(const std::function<Answer()>& question);

    /// The values of the last search that said yes, as in "distance = 5"; empty if it needed none.
    [[nodiscard]] const std::string& witness() const { return witness_; }

private:
    Answer choose(const std::function<Answer()>& question);
    void note_constants(const expr::Expression& guard, const expr::Term& term,
                        std::vector<std::vector<expr::Value>>& constants);
    Answer answer(const expr::Expression& guard, const expr::Term& term, bool inputs_only);

    expr::Scope scope_;
    std::vector<expr::Expression> guards_;              ///< by transition
    std::vector<std::vector<expr::Value>> candidates_;  ///< by slot
    std::vector<bool> is_input_;
    expr::Blackboard chosen_;
    expr::Slot wanted_ = 0;               ///< the name behind the last undecided answer
    std::int64_t reserve_ = 100'000'000;  ///< the work left for hard questions about this machine
    std::int64_t budget_ = 0;             ///< and for the current question
    std::size_t depth_ = 0;
    std::string witness_;
};

}  // namespace mazekit::fsm
