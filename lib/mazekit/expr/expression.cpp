#include "mazekit/expr/expression.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::expr {
namespace {

double calculate(Operator op, double left, double right) {
    switch (op) {
        case Operator::negate: return -left;
        case Operator::abs: return std::abs(left);
        case Operator::min: return std::isnan(right) ? right : std::min(left, right);
        case Operator::max: return std::isnan(right) ? right : std::max(left, right);
        case Operator::add: return left + right;
        case Operator::subtract: return left - right;
        case Operator::multiply: return left * right;
        case Operator::divide: return left / right;
        default: return std::fmod(left, right);
    }
}

template <class Ordered>
bool ordered(Operator op, const Ordered& left, const Ordered& right) {
    switch (op) {
        case Operator::less: return left < right;
        case Operator::less_equal: return left <= right;
        case Operator::greater: return left > right;
        case Operator::greater_equal: return left >= right;
        case Operator::equal: return left == right;
        default: return left != right;
    }
}

}  // namespace

Expression::Expression(std::string text, const Syntax& syntax, Scope& scope, const Spot& spot)
    : terms_(syntax.terms.empty() ? Expression().terms_ : syntax.terms), names_(syntax.names), text_(std::move(text)) {
    const auto is_known = [&](std::uint32_t term) {
        return terms_[term].op == Operator::constant && terms_[term].value.is_set();
    };
    for (Term& term : terms_) {
        if (term.op == Operator::name) {
            const std::optional<Value> constant = scope.constant(names_[term.left]);
            term = constant ? Term{.value = *constant}
                            : Term{Operator::name, scope.read(names_[term.left], spot, -infinity)};
        } else if (bool saw_unset = false;
                   term.op != Operator::constant && is_known(term.left) && is_known(term.right)) {
            term = {.value = value(term, nullptr, saw_unset)};
        }
    }
    interval_ = find_interval();
    note_what_matters(scope);
}

void Expression::note_what_matters(Scope& scope) const {
    const auto note = [&](const Term& operand, const Term* compared_with) {
        if (operand.op != Operator::name) return;
        const bool is_bounded =
            compared_with != nullptr && compared_with->op == Operator::constant && compared_with->value.is_number();
        scope.read(scope.names()[operand.left].text, {}, is_bounded ? compared_with->value.raw() : infinity);
    };
    note(terms_.back(), nullptr);
    for (const Term& term : terms_) {
        if (term.op <= Operator::name) continue;
        note(terms_[term.left], is_comparison(term.op) ? &terms_[term.right] : nullptr);
        note(terms_[term.right], is_comparison(term.op) ? &terms_[term.left] : nullptr);
    }
}

std::optional<Interval> Expression::find_interval() const {
    const Term& whole = terms_.back();
    if (!is_comparison(whole.op) || whole.op == Operator::not_equal) return std::nullopt;
    const bool name_first = terms_[whole.left].op == Operator::name;
    const Term& name = terms_[name_first ? whole.left : whole.right];
    const Term& bound = terms_[name_first ? whole.right : whole.left];
    if (name.op != Operator::name || bound.op != Operator::constant || !bound.value.is_number()) return std::nullopt;

    const double at = bound.value.raw();
    const auto holds_at = [&](double x) { return name_first ? ordered(whole.op, x, at) : ordered(whole.op, at, x); };
    const auto end_towards = [&](double far) {
        return holds_at(far) ? far : holds_at(at) ? at : std::nextafter(at, -far);
    };
    return Interval{name.left, end_towards(-infinity), end_towards(infinity)};
}

Value Expression::evaluate(const Value* blackboard) const {
    bool saw_unset = false;
    return value(terms_.back(), blackboard, saw_unset);
}

bool Expression::truth(const Term& term, const Value* blackboard) const {
    switch (term.op) {
        case Operator::name: return blackboard[term.left].truth();
        case Operator::logical_not: return !truth(terms_[term.left], blackboard);
        case Operator::logical_and:
            return truth(terms_[term.left], blackboard) && truth(terms_[term.right], blackboard);
        case Operator::logical_or: return truth(terms_[term.left], blackboard) || truth(terms_[term.right], blackboard);
        default: break;
    }
    bool saw_unset = false;
    return is_comparison(term.op) ? compare(term, blackboard) : value(term, blackboard, saw_unset).truth();
}

bool Expression::meets_unset(const Term& term, const Value* blackboard) const {
    bool saw_unset = false;
    if (term.op < Operator::less) return !value(term, blackboard, saw_unset).is_set() || saw_unset;
    if (meets_unset(terms_[term.left], blackboard)) return true;
    const bool skips_right =
        term.right == term.left ||
        (term.op > Operator::logical_not && truth(terms_[term.left], blackboard) == (term.op == Operator::logical_or));
    return !skips_right && meets_unset(terms_[term.right], blackboard);
}

bool Expression::compare(const Term& term, const Value* blackboard) const {
    bool saw_unset = false;
    const Value left = value(terms_[term.left], blackboard, saw_unset);
    const Value right = value(terms_[term.right], blackboard, saw_unset);
    if (saw_unset) return false;
    if (left.is_text() && right.is_text()) return ordered(term.op, left.text(), right.text());
    return ordered(term.op, left.number(), right.number());
}

Value Expression::value(const Term& term, const Value* blackboard, bool& saw_unset) const {
    if (term.op >= Operator::less) return truth(term, blackboard);
    Value result = term.op == Operator::name ? blackboard[term.left] : term.value;
    if (term.op > Operator::name) {
        const double left = value(terms_[term.left], blackboard, saw_unset).number();
        const double right = term.left == term.right ? left : value(terms_[term.right], blackboard, saw_unset).number();
        const double number = calculate(term.op, left, right);
        result = std::isfinite(number) ? Value(number) : Value();
    }
    saw_unset |= !result.is_set();
    return result;
}

std::string Expression::describe(const Scope& scope, const Value* blackboard) const {
    const auto with_value = [&](const std::string& name) {
        const std::optional<Value> constant = scope.constant(name);
        const Value held = constant ? *constant : blackboard[*scope.find(name)];
        return name + (held.is_set() ? " = " + brief(held.json()) : " unset");
    };
    return join(collect(names_, with_value), ", ");
}

}  // namespace mazekit::expr
