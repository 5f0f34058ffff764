#include "mazekit/expr/expression.hpp"

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::expr {
namespace {

Term bind_name(const std::string& name, const Spot& spot, Scope& scope, const Constants& own, const Aliases& aliases) {
    if (const auto found = aliases.find(name); found != aliases.end()) return {Operator::name, found->second};
    for (const Constants* constants : {&own, &std::as_const(scope).constants}) {
        if (const auto found = constants->find(name); found != constants->end())
            return {.value = scope.value_of(found->second)};
    }
    return {Operator::name, scope.read(name, spot, -infinity)};
}

/// The comparison that says the same with its sides swapped.
Operator mirrored(Operator op) {
    switch (op) {
        case Operator::less: return Operator::greater;
        case Operator::less_equal: return Operator::greater_equal;
        case Operator::greater: return Operator::less;
        case Operator::greater_equal: return Operator::less_equal;
        default: return op;
    }
}

}  // namespace

Expression::Expression(const Formula& formula, Scope& scope, const Constants& own, const Aliases& aliases)
    : text_(formula.text), terms_(formula.syntax.terms) {
    for (const std::string& name : formula.syntax.names)
        names_.emplace_back(name, bind_name(name, formula.spot, scope, own, aliases));
    for (Term& term : terms_) {
        if (term.value.is_text()) term.value = scope.value_of(formula.syntax.texts[term.value.text_index()]);
        if (term.op == Operator::name) term = names_[term.left].second;
    }
    if (terms_.empty()) terms_.push_back({.value = true});
    fold(scope);
    note_what_matters(scope);
}

void Expression::fold(const Scope& scope) {
    // A pointer that owns nothing, since copying every text for each expression would be quadratic.
    const Blackboard texts_only({}, {std::shared_ptr<void>(), &scope.texts()});
    const auto is_known = [&](runtime::Index term) {
        return terms_[term].op == Operator::constant && terms_[term].value.is_set();
    };
    for (Term& term : terms_) {
        if (count_operands(term.op) > 0 && is_known(term.left) && is_known(term.right))
            term = {.value = runtime::evaluate({terms_.data(), &term + 1}, texts_only)};
    }
}

void Expression::note_what_matters(Scope& scope) const {
    runtime::each_use(terms_, [&](Slot slot, Value bound) {
        scope.read(scope.names()[slot].text, {}, bound.is_number() ? bound.raw() : infinity);
    });
}

runtime::Range Expression::range() const {
    const Term& whole = terms_.back();
    if (!is_comparison(whole.op)) return {};
    const bool name_first = terms_[whole.left].op == Operator::name;
    const Term& name = terms_[name_first ? whole.left : whole.right];
    const Term& bound = terms_[name_first ? whole.right : whole.left];
    if (name.op != Operator::name || bound.op != Operator::constant || !bound.value.is_number()) return {};

    const auto [first, last] = ranks_equal_to(bound.value);
    switch (name_first ? whole.op : mirrored(whole.op)) {
        case Operator::less: return runtime::Range::between(name.left, runtime::lowest_rank, first - 1);
        case Operator::less_equal: return runtime::Range::between(name.left, runtime::lowest_rank, last);
        case Operator::greater: return runtime::Range::between(name.left, last + 1, runtime::highest_rank);
        case Operator::greater_equal: return runtime::Range::between(name.left, first, runtime::highest_rank);
        case Operator::equal: return runtime::Range::between(name.left, first, last);
        default: return {};
    }
}

std::string Expression::describe(const Blackboard& blackboard) const {
    const auto with_value = [&](const std::pair<std::string, Term>& named) {
        const Value value = runtime::evaluate({&named.second, 1}, blackboard);
        return named.first + (value.is_set() ? " = " + literal_of(value, blackboard).brief() : " unset");
    };
    return join(collect(names_, with_value), ", ");
}

}  // namespace mazekit::expr
