#include "mazekit/batch/gates/gate.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::batch {
namespace {

using expr::Operator;

constexpr std::string_view compares_nothing = "compares nothing; write one such as win_rate > 0.9";

[[noreturn]] void refuse_gate(const std::string& text, std::string_view why) {
    throw UsageError(fmt::format("the gate {} {}", quote(text), why));
}

expr::Expression compile_gate(const std::string& text, expr::Scope& scope) try {
    const expr::Syntax syntax = expr::parse(text);
    for (const expr::Term& term : syntax.terms) {
        if (term.value.is_text()) refuse_gate(text, "has text, but every figure is a number");
        if (is_ordering(term.op) && is_comparison(syntax.terms[term.left].op))
            refuse_gate(text, "chains comparisons; join them with &&");
    }
    if (is_arithmetic(syntax.terms.back().op)) refuse_gate(text, compares_nothing);
    return {{text, syntax, {}}, scope};
} catch (const expr::SyntaxError& error) {
    throw UsageError(fmt::format("a gate cannot be read: {}", error.what()));
}

}  // namespace

Gate::Gate(const std::string& text) : expression_(compile_gate(text, scope_)) {
    for (const expr::Scope::Name& name : scope_.names()) names_.emplace_back(name.text);
}

bool Gate::names_previous() const { return contains(names_, true, &FigureName::is_previous); }

GateResult Gate::judge(const Figures& figures) const {
    GateResult result{text()};
    for (const FigureName& name : names_)
        result.figures.emplace_back(name.text, find_figure(figures, name.text, "the gate " + quote(text())));
    expr::Blackboard values = scope_.blackboard();
    Bounds bounds;
    for (const auto& [name, figure] : result.figures) {
        values[*scope_.find(name)] = figure.value;
        bounds[name] = figure.interval.value_or(stats::Interval{figure.value.number(), figure.value.number()});
        if (!figure.value.is_set())
            refuse_gate(text(), "names " + quote(name) + ", which has no value; it needs at least two games");
    }
    if (expression_.evaluate(values).is_number()) refuse_gate(text(), compares_nothing);
    if (expression_.meets_unset(values)) refuse_gate(text(), "divides by zero; test the divisor first");
    refuse_percentages(result);
    result.passed = expression_.holds(values);
    result.marginal = could_flip_within(bounds);
    if (!result.passed) result.example_game = example_game(result, values);
    return result;
}

/// No games could change the verdict of win_rate < 60.
void Gate::refuse_percentages(const GateResult& result) const {
    const std::vector<expr::Term>& terms = expression_.terms();
    const auto refuse = [&](const expr::Term& name, const expr::Term& signed_number) {
        const bool is_negated = signed_number.op == Operator::negate;
        const expr::Term& number = is_negated ? terms[signed_number.left] : signed_number;
        if (name.op != Operator::name || number.op != Operator::constant || !number.value.is_number()) return;
        const auto& [spelling, figure] = result.figures[name.left];
        if (!figure.is_share || std::abs(number.value.number()) <= 1) return;
        refuse_gate(text(), fmt::format("compares {} with {}{}, but a share is at most 1; write 60% as 0.6", spelling,
                                        is_negated ? "-" : "", number_text(number.value.number())));
    };
    for (const expr::Term& term : terms) {
        if (!is_comparison(term.op)) continue;
        refuse(terms[term.left], terms[term.right]);
        refuse(terms[term.right], terms[term.left]);
    }
}

std::optional<std::uint64_t> Gate::example_game(const GateResult& result, const expr::Blackboard& values) const {
    // The more comparisons a change makes come out as the gate needs them, the more to blame that figure is.
    const auto merit = [&](const auto& self, const expr::Term& term, const expr::Blackboard& board) -> int {
        if (term.op == Operator::logical_not) return -self(self, expression_.terms()[term.left], board);
        if (term.op < Operator::logical_not) return expression_.truth(term, board) ? 1 : 0;
        return self(self, expression_.terms()[term.left], board) + self(self, expression_.terms()[term.right], board);
    };
    std::optional<std::uint64_t> game;
    int best = INT32_MIN;
    for (std::size_t slot = 0; slot < values.size(); ++slot) {
        const Figure& figure = result.figures[slot].second;
        std::vector<double> trials{1e30, -1e30};
        for (const expr::Term& term : expression_.terms()) {
            if (term.value.is_number())
                trials.insert(trials.end(), {term.value.raw(), term.value.raw() + 1e-9, term.value.raw() - 1e-9});
        }
        for (const double trial : trials) {
            expr::Blackboard changed = values;
            changed[slot] = trial;
            const std::optional<std::uint64_t> culprit =
                trial > values[slot].number() ? figure.low_game : figure.high_game;
            const int gained = merit(merit, expression_.terms().back(), changed);
            if (!culprit || gained <= best) continue;
            best = gained;
            game = culprit;
        }
    }
    return game;
}

}  // namespace mazekit::batch
