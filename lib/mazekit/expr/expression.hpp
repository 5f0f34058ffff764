#pragma once

#include <map>
#include <string>
#include <vector>

#include "mazekit/expr/scope.hpp"
#include "mazekit/expr/syntax.hpp"
#include "mazekit/runtime/api.hpp"

namespace mazekit::expr {

/// Names that are read from the slots of others.
using Aliases = std::map<std::string, Slot, std::less<>>;

/// An expression with its names bound to a scope's slots. Evaluating it allocates nothing.
class MAZEKIT_API Expression {
public:
    /// A formula with no terms, as a failed parse leaves, is always true. `own` hides the scope's constants, and
    /// `aliases` hides both.
    Expression(const Formula& formula, Scope& scope, const Constants& own = {}, const Aliases& aliases = {});

    /// Throws SyntaxError.
    Expression(const std::string& text, Scope& scope) : Expression({text, parse(text), {}}, scope) {}

    [[nodiscard]] Value evaluate(const Blackboard& blackboard) const { return runtime::evaluate(terms_, blackboard); }
    [[nodiscard]] bool holds(const Blackboard& blackboard) const { return runtime::holds(terms_, blackboard); }

    /// Whether one of its terms holds.
    [[nodiscard]] bool truth(const Term& term, const Blackboard& blackboard) const {
        return runtime::holds({terms_.data(), &term + 1}, blackboard);
    }

    /// Whether evaluating it meets a name that is not set, or a sum that has no value, such as 1 / 0.
    [[nodiscard]] bool meets_unset(const Blackboard& blackboard) const {
        return runtime::meets_unset(terms_, blackboard);
    }

    [[nodiscard]] const std::string& text() const { return text_; }
    /// A name's term holds its slot, and whatever was constant is folded.
    [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }

    /// It has a slot if, for a number in that slot, the expression is just this test.
    [[nodiscard]] runtime::Range range() const;

    /// Each name with its value, as in "distance = 3, Range = 10".
    [[nodiscard]] std::string describe(const Blackboard& blackboard) const;

private:
    void fold(const Scope& scope);
    void note_what_matters(Scope& scope) const;

    std::string text_;
    std::vector<Term> terms_;
    std::vector<std::pair<std::string, Term>> names_;  ///< each with the slot or the constant that it became
};

}  // namespace mazekit::expr
