// Interval arithmetic on a gate: what each part of it could be, if each figure could be anywhere within its bounds.

#include <algorithm>
#include <array>
#include <cmath>

#include "mazekit/batch/gate.hpp"
#include "mazekit/expr/syntax.hpp"

namespace mazekit::batch {
namespace {

using stats::Interval;

constexpr Interval any_number{-HUGE_VAL, HUGE_VAL};
constexpr Interval surely{1, 1}, never{0, 0}, perhaps{0, 1};

Interval negated(Interval a) { return {-a.high, -a.low}; }
Interval opposite(Interval truth) { return {1 - truth.high, 1 - truth.low}; }

Interval truth_of(Interval a) {
    if (a.low > 0 || a.high < 0) return surely;
    return a.low == a.high ? never : perhaps;
}

Interval is_less(Interval a, Interval b) {
    if (a.high < b.low) return surely;
    return a.low >= b.high ? never : perhaps;
}

Interval either(Interval a, Interval b) { return {std::max(a.low, b.low), std::max(a.high, b.high)}; }
Interval both(Interval a, Interval b) { return {std::min(a.low, b.low), std::min(a.high, b.high)}; }

/// For an operation whose extremes are at the ends of its operands.
template <class Operation>
Interval at_the_ends(Interval a, Interval b, Operation operation) {
    const std::array ends{operation(a.low, b.low), operation(a.low, b.high), operation(a.high, b.low),
                          operation(a.high, b.high)};
    if (std::ranges::any_of(ends, [](double end) { return std::isnan(end); })) return any_number;
    return {std::ranges::min(ends), std::ranges::max(ends)};
}

Interval applied(expr::Operator op, Interval a, Interval b) {
    using enum expr::Operator;
    switch (op) {
        case negate: return negated(a);
        case abs: return {std::max({a.low, -a.high, 0.0}), std::max(a.high, -a.low)};
        case min: return both(a, b);
        case max: return either(a, b);
        case add: return at_the_ends(a, b, std::plus{});
        case subtract: return at_the_ends(a, b, std::minus{});
        case multiply: return at_the_ends(a, b, std::multiplies{});
        case divide: return b.low > 0 || b.high < 0 ? at_the_ends(a, b, std::divides{}) : any_number;
        case less: return is_less(a, b);
        case greater: return is_less(b, a);
        case less_equal: return opposite(is_less(b, a));
        case greater_equal: return opposite(is_less(a, b));
        case not_equal: return either(is_less(a, b), is_less(b, a));
        case equal: return opposite(either(is_less(a, b), is_less(b, a)));
        case logical_not: return opposite(truth_of(a));
        case logical_and: return both(truth_of(a), truth_of(b));
        case logical_or: return either(truth_of(a), truth_of(b));
        default: return any_number;
    }
}

}  // namespace

bool Gate::is_decided_within(const Bounds& bounds) const {
    const expr::Syntax syntax = expr::parse(text());
    std::vector<Interval> values;
    for (const expr::Term& term : syntax.terms) {
        if (term.op == expr::Operator::constant) {
            values.push_back({term.value.number(), term.value.number()});
        } else if (term.op == expr::Operator::name) {
            values.push_back(bounds.at(syntax.names[term.left]));
        } else {
            values.push_back(applied(term.op, values[term.left], values[term.right]));
        }
    }
    const Interval truth = truth_of(values.back());
    return truth.low == truth.high;
}

}  // namespace mazekit::batch
