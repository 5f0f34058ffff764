#pragma once

#include <string>
#include <vector>

#include "mazekit/expr/intervals.hpp"
#include "mazekit/expr/scope.hpp"
#include "mazekit/expr/syntax.hpp"

namespace mazekit::expr {

/// An expression with its names bound to slots. Evaluating it allocates nothing.
class Expression {
public:
    /// Always true.
    Expression() : terms_{{.value = true}} {}

    /// A syntax with no terms, as a failed parse leaves, is always true.
    Expression(std::string text, const Syntax& syntax, Scope& scope, const Spot& spot);

    /// Throws SyntaxError.
    Expression(const std::string& text, Scope& scope) : Expression(text, parse(text), scope, {}) {}

    [[nodiscard]] Value evaluate(const Value* blackboard) const;

    [[nodiscard]] bool holds(const Value* blackboard) const {
        if (interval_ && blackboard[interval_->slot].is_number())
            return interval_->has(blackboard[interval_->slot].raw());
        return truth(terms_.back(), blackboard);
    }

    /// Whether evaluating it meets a name that is not set, or a sum that has no value, such as 1 / 0.
    [[nodiscard]] bool meets_unset(const Term& term, const Value* blackboard) const;

    /// Whether one of its terms holds.
    bool truth(const Term& term, const Value* blackboard) const;

    [[nodiscard]] const std::string& text() const { return text_; }
    /// A name's term holds its slot, and whatever was constant is folded.
    [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }
    /// Given if, for a number in that slot, the expression is just this test.
    [[nodiscard]] const std::optional<Interval>& interval() const { return interval_; }

    /// Each name with its value, as in "distance = 3, Range = 10".
    [[nodiscard]] std::string describe(const Scope& scope, const Value* blackboard) const;

private:
    bool compare(const Term& term, const Value* blackboard) const;
    Value value(const Term& term, const Value* blackboard, bool& saw_unset) const;
    [[nodiscard]] std::optional<Interval> find_interval() const;
    void note_what_matters(Scope& scope) const;

    std::optional<Interval> interval_;
    std::vector<Term> terms_;
    std::vector<std::string> names_;
    std::string text_;
};

}  // namespace mazekit::expr
