#include "mazekit/batch/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "mazekit/core/error.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/runtime/random.hpp"

namespace mazekit::batch {
namespace {

using expr::Operator;

expr::Expression compile_gate(const std::string& text, expr::Scope& scope) {
    try {
        const expr::Syntax syntax = expr::parse(text);
        const auto refuse = [&](std::string_view why) {
            throw UsageError(fmt::format("the gate {} {}", quote(text), why));
        };
        for (const expr::Term& term : syntax.terms) {
            if (term.value.is_text()) refuse("has text, but every figure is a number");
            const bool orders = term.op >= Operator::less && term.op <= Operator::greater_equal;
            if (orders && is_comparison(syntax.terms[term.left].op)) refuse("chains comparisons; join them with &&");
        }
        const Operator whole = syntax.terms.back().op;
        if (whole > Operator::name && whole < Operator::less)
            refuse("compares nothing; write one such as win_rate > 0.9");
        return {{text, syntax, {}}, scope};
    } catch (const expr::SyntaxError& error) {
        throw UsageError(fmt::format("a gate cannot be read: {}", error.what()));
    }
}

/// Where in its interval a figure is worth trying: the ends, a grid, wherever it could equal something else, and
/// between each two of those.
std::vector<double> trial_points(const Figure& figure, const std::vector<double>& landmarks) {
    constexpr int steps = 8;
    if (!figure.interval) return {};
    const auto [low, high] = *figure.interval;
    std::vector<double> points{low, high};
    for (int step = 1; step < steps; ++step) points.push_back(low + (high - low) * step / steps);
    std::ranges::copy_if(landmarks, std::back_inserter(points),
                         [&](double point) { return point > low && point < high; });
    std::vector<double> sorted = points;
    std::ranges::sort(sorted);
    for (std::size_t i = 1; i < sorted.size(); ++i) points.push_back((sorted[i - 1] + sorted[i]) / 2);
    return points;
}

}  // namespace

bool is_previous(std::string_view name) {
    if (!name.starts_with(previous_prefix)) return false;
    name.remove_prefix(previous_prefix.size());
    return !contains(std::array{"mean", "low", "high", "sum", "min", "max", "p50", "p95"}, name);
}

bool is_coverage(std::string_view name) { return name == "coverage" || name.starts_with("coverage."); }

void add_previous(const Figures& before, Figures& figures) {
    // Its telling games are left out, since they are not this level's.
    for (const auto& [name, figure] : before)
        figures[std::string(previous_prefix) + name] = {figure.value, figure.interval, {}, {}, figure.is_share};
}

std::string figure_name(std::string_view name) {
    std::string spelled;
    for (; !name.empty(); name.remove_prefix(first_grapheme(name).size())) {
        spelled += is_alphanumeric_or(name[0], "_.") || is_letter(name) ? first_grapheme(name) : "_";
    }
    return spelled;
}

void require_distinct(const std::vector<std::string>& names) {
    std::map<std::string, std::string> by_spelling;
    for (const std::string& name : names) {
        const auto [entry, is_new] = by_spelling.emplace(figure_name(name), name);
        if (!is_new)
            throw UsageError(fmt::format("{} and {} would both be the figure {}; rename one", quote(entry->second),
                                         quote(name), quote(entry->first)));
    }
}

const Figure& find_figure(const Figures& figures, const std::string& name, const std::string& user) {
    if (const auto found = figures.find(name); found != figures.end()) return found->second;
    std::vector<std::string> known = collect(figures, [](const auto& each) { return each.first; });
    std::erase_if(known, [&](const std::string& each) { return is_previous(each) && !name.starts_with("prev"); });
    std::string hint = suggest(name, known);
    for (const std::string& longer : {name + ".mean", name + ".diff", name + "_rate"}) {
        if (figures.contains(longer)) hint = suggest(longer, known);
    }
    if (hint.empty()) hint = "; the names are " + shortened(join(known, ", "), 900);
    throw UsageError(fmt::format("{} names {}, which these games do not give{}", user, quote(name), hint));
}

Gate::Gate(const std::string& text) : expression_(compile_gate(text, scope_)) {}

std::vector<std::string> Gate::names() const { return collect(scope_.names(), &expr::Scope::Name::text); }

bool Gate::names_previous() const { return std::ranges::any_of(names(), is_previous); }

GateResult Gate::judge(const Figures& figures) const {
    for (const std::string& name : names()) find_figure(figures, name, "the gate " + quote(text()));
    GateResult result{text()};
    expr::Blackboard values = scope_.blackboard();
    for (const std::string& name : names()) {
        const Figure& figure = result.figures.emplace_back(name, figures.at(name)).second;
        values[*scope_.find(name)] = figure.value;
        if (!figure.value.is_set()) {
            throw UsageError(fmt::format("the gate {} names {}, which has no value; it needs at least two games",
                                         quote(text()), quote(name)));
        }
    }
    if (expression_.evaluate(values).is_number()) {
        throw UsageError(fmt::format("the gate {} compares nothing; write one such as win_rate > 0.9", quote(text())));
    }
    if (expression_.meets_unset(values)) {
        throw UsageError(fmt::format("the gate {} divides by zero; test the divisor first", quote(text())));
    }
    refuse_percentages(result);
    result.passed = expression_.holds(values);
    result.marginal = flips_within(result, values);
    if (!result.passed) result.telling_game = telling_game(result, values);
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
        throw UsageError(fmt::format("the gate {} compares {} with {}, but a share is at most 1; write 60% as 0.6",
                                     quote(text()), spelling,
                                     (is_negated ? "-" : "") + number_text(number.value.number())));
    };
    for (const expr::Term& term : terms) {
        if (!is_comparison(term.op)) continue;
        refuse(terms[term.left], terms[term.right]);
        refuse(terms[term.right], terms[term.left]);
    }
}

bool Gate::flips_within(const GateResult& result, expr::Blackboard values) const {
    std::vector<double> landmarks;
    for (const expr::Term& term : expression_.terms()) landmarks.push_back(term.value.raw());
    for (const auto& [name, figure] : result.figures) landmarks.push_back(figure.value.raw());
    const auto points =
        collect(result.figures, [&](const auto& named) { return trial_points(named.second, landmarks); });

    // Each figure alone, and then all of them at once: at every corner of the first ten, and at a fixed sample within.
    for (std::size_t slot = 0; slot < points.size(); ++slot) {
        for (const double point : points[slot]) {
            values[slot] = point;
            if (expression_.holds(values) != result.passed) return true;
        }
        values[slot] = result.figures[slot].second.value;
    }
    const std::size_t corners = points.size() < 2 ? 0 : std::size_t{1} << std::min<std::size_t>(points.size(), 10);
    Random random;
    for (std::size_t trial = 0; trial < 8 * corners; ++trial) {
        for (std::size_t slot = 0; slot < points.size(); ++slot) {
            const auto choices = static_cast<std::uint32_t>(points[slot].size());
            if (choices > 0)
                values[slot] = points[slot][trial < corners && slot < 10 ? trial >> slot & 1U : random.pick(choices)];
        }
        if (expression_.holds(values) != result.passed) return true;
    }
    return false;
}

std::optional<std::uint64_t> Gate::telling_game(const GateResult& result, const expr::Blackboard& values) const {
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
