#include "mazekit/fsm/solver.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/fsm/names.hpp"

namespace mazekit::fsm {
namespace {

using expr::Operator;
using expr::Term;
using expr::Value;

/// A name on its own, or compared with a constant.
struct Atom {
    expr::Slot slot;
    Value constant;
};

std::optional<Atom> atom_of(const std::vector<Term>& terms, const Term& term) {
    if (term.op == Operator::name) return Atom{term.left, false};
    if (!is_comparison(term.op)) return std::nullopt;
    for (const auto& [name, constant] : {std::pair(term.left, term.right), std::pair(term.right, term.left)}) {
        if (terms[name].op != Operator::name || terms[constant].op != Operator::constant) continue;
        const bool orders_text =
            terms[constant].value.is_text() && term.op != Operator::equal && term.op != Operator::not_equal;
        if (!orders_text) return Atom{terms[name].left, terms[constant].value};
    }
    return std::nullopt;
}

/// The constants themselves come first, and then round numbers, since the first that works goes into a message.
std::vector<Value> candidates_from(const std::vector<Value>& constants, bool is_time, expr::Scope& scope) {
    if (std::ranges::all_of(constants, &Value::is_boolean) && !is_time) return {true, false};
    std::set<double> points;
    std::set<std::string> texts;
    for (const Value constant : constants) {
        if (constant.is_text()) {
            texts.insert(scope.texts()[constant.text_index()]);
        } else {
            points.insert(constant.number());
        }
    }
    if (is_time) points.insert(0);
    std::vector<Value> values(points.begin(), points.end());
    for (auto point = points.begin(); point != points.end(); ++point) {
        const double whole = std::floor(*point) + std::max(1.0, std::abs(*point) * 0x1p-50);
        const auto next = std::next(point);
        values.emplace_back(next == points.end() || whole < *next ? whole : (*point + *next) / 2);
    }
    if (!points.empty())
        values.emplace_back(std::ceil(*points.begin()) - std::max(1.0, std::abs(*points.begin()) * 0x1p-50));
    if (is_time) std::erase_if(values, [](Value value) { return value.number() < 0; });
    if (!texts.empty()) texts.insert(*texts.rbegin() + " (or any other)");
    for (const std::string& text : texts) values.push_back(scope.value_of(text));
    return values;
}

void note_constants(const expr::Expression& guard, const Term& term, std::vector<std::vector<Value>>& constants) {
    if (const std::optional<Atom> atom = atom_of(guard.terms(), term))
        return constants[atom->slot].push_back(atom->constant);
    if (term.op < Operator::logical_not) return;
    note_constants(guard, guard.terms()[term.left], constants);
    if (term.right != term.left) note_constants(guard, guard.terms()[term.right], constants);
}

constexpr std::size_t innermost = SIZE_MAX;

/// How deep the state is whose time the guard's `state_time` tells.
std::size_t clock_of(const Machine& machine, const Transition& transition) {
    const bool is_outer = !transition.is_any && machine.states[*transition.from].initial;
    return is_outer ? machine.path_to(*transition.from).size() : innermost;
}

}  // namespace

Solver::Solver(const Machine& machine) : machine_(machine) {
    for (const bt::Property& param : machine.params) scope_.constants[param.name] = param.value;
    std::map<std::string, std::size_t> clocks;
    guards_ = collect(machine.transitions, [&](const Transition& each) {
        expr::Syntax syntax = each.guard.syntax;
        if (const auto time = index_of(syntax.names, state_time)) {
            const std::size_t depth = clock_of(machine, each);
            clocks[syntax.names[*time] += ' ' + std::to_string(depth)] = depth;
        }
        return expr::Expression({each.guard.text, syntax, each.guard.spot}, scope_);
    });
    if (scope_.find(clock_time) && tells_time(machine)) clocks[std::string(clock_time)] = 0;  // around every state
    std::vector<std::vector<Value>> constants(scope_.names().size());
    for (const expr::Expression& each : guards_) note_constants(each, each.terms().back(), constants);
    std::vector<Value> times;
    for (const auto& [name, depth] : clocks)
        std::ranges::copy(constants[*scope_.find(name)], std::back_inserter(times));

    std::map<std::string, Role, std::less<>> roles;
    for (const std::string& name : machine.inputs) roles[name] = Role::input;
    for (const std::string& name : machine.events) roles[name] = Role::event;
    for (const std::string& name : written_names(machine)) roles[name] = Role::other;
    for (const std::string_view name : {succeeded, failed}) roles[std::string(name)] = Role::other;
    for (std::size_t slot = 0; slot < constants.size(); ++slot) {
        const std::string& text = scope_.names()[slot].text;
        Name& name = names_.emplace_back();
        if (roles.contains(text)) name.role = roles[text];
        if (clocks.contains(text)) name.clock_depth = clocks[text];
        name.candidates =
            name.clock_depth ? candidates_from(times, true, scope_) : candidates_from(constants[slot], false, scope_);
        if (contains(machine.events, text)) name.candidates.emplace_back();
    }
    values_ = scope_.blackboard();
}

void Solver::begin_question() {
    // However hard the earlier questions were, an easy one is still answered.
    budget_ = std::max<std::int64_t>(reserve_ / 20, 5'000);
}

bool Solver::spend(std::size_t work) {
    budget_ -= static_cast<std::int64_t>(work);
    reserve_ -= static_cast<std::int64_t>(work);
    return !gave_up();
}

bool Solver::may_take(const Move& move) {
    holds_inputs_ = false;
    std::vector<Demand> demands;
    return add_demands(move, demands) && satisfy_all(std::move(demands));
}

bool Solver::never_holds(const Transition& transition) {
    holds_inputs_ = false;
    return !satisfy({{&transition, true}}) && !gave_up();
}

bool Solver::surely_takes(std::span<const Move> moves) {
    holds_inputs_ = true;
    std::vector<Demand> demands;
    return std::ranges::all_of(moves, [&](const Move& move) { return add_demands(move, demands); }) &&
           satisfy_all(std::move(demands));
}

bool Solver::hold_together(const Transition& one, const Transition& other) {
    holds_inputs_ = true;
    return satisfy({{&one, true}, {&other, true}});
}

/// The few guards that must hold rule out most values, so they are asked first.
bool Solver::satisfy_all(std::vector<Demand> demands) {
    std::ranges::stable_partition(demands, &Demand::holds);
    return satisfy(demands);
}

bool Solver::add_demands(const Move& move, std::vector<Demand>& demands) {
    const Transition& wanted = *move.transition;
    const std::vector<const Transition*> tried = machine_.tried_in(move.state);
    spend(1 + tried.size() / 8);
    for (const Transition* each : tried) {
        demands.push_back({each, each == &wanted});
        if (each == &wanted) return true;
        // The same guard wins earlier, even where it cannot be reasoned about.
        const bool reads_clock = contains(wanted.guard.syntax.names, state_time);
        if (each->guard.text == wanted.guard.text &&
            (!reads_clock || clock_of(machine_, *each) == clock_of(machine_, wanted)))
            return false;
    }
    return false;
}

bool Solver::satisfy(const std::vector<Demand>& demands) {
    constexpr std::size_t most_names = 500;  // each is a level of recursion
    if (chosen_.size() > most_names) budget_ = -1;
    const Answer judged = gave_up() ? Answer::no : judge(demands);
    if (judged == Answer::yes)
        witness_ = collect(chosen_, [&](expr::Slot slot) { return std::pair(slot, values_[slot]); });
    if (judged != Answer::undecided) return judged == Answer::yes;

    const expr::Slot slot = wanted_;
    chosen_.push_back(slot);
    names_[slot].is_chosen = true;
    bool found = false;
    for (const Value candidate : names_[slot].candidates) {
        values_[slot] = candidate;
        found = clocks_agree(slot) && satisfy(demands);
        if (found || gave_up()) break;
    }
    values_[slot] = {};
    names_[slot].is_chosen = false;
    chosen_.pop_back();
    return found;
}

/// Every guard is asked before another name is chosen, so that a wrong choice shows at once. The guards that must hold
/// say most, so their names are chosen first.
Solver::Answer Solver::judge(const std::vector<Demand>& demands) {
    std::optional<expr::Slot> next;
    for (const auto& [transition, holds] : demands) {
        const expr::Expression& guard = guards_[transition->id];
        const Answer given = answer(guard, guard.terms().back());
        if (given == (holds ? Answer::no : Answer::yes) || (given == Answer::unknown && holds_inputs_))
            return Answer::no;
        if (given == Answer::undecided && (holds || !next)) next = wanted_;
    }
    wanted_ = next.value_or(0);
    return next ? Answer::undecided : Answer::yes;
}

Solver::Answer Solver::answer(const expr::Expression& guard, const Term& term) {
    spend(1);
    const auto of = [&](std::uint32_t operand) { return answer(guard, guard.terms()[operand]); };
    if (term.op == Operator::logical_not) {
        const Answer inner = of(term.left);
        return inner == Answer::yes ? Answer::no : inner == Answer::no ? Answer::yes : inner;
    }
    if (term.op == Operator::logical_and || term.op == Operator::logical_or) {
        const Answer decisive = term.op == Operator::logical_and ? Answer::no : Answer::yes;
        const Answer left = of(term.left);
        if (left == decisive || left == Answer::undecided) return left;
        const Answer right = of(term.right);
        return left == Answer::unknown && right != decisive && right != Answer::undecided ? left : right;
    }
    if (term.op != Operator::constant) {
        const std::optional<Atom> atom = atom_of(guard.terms(), term);
        if (!atom || (holds_inputs_ && names_[atom->slot].role == Role::other)) return Answer::unknown;
        const bool stays_unset = holds_inputs_ && names_[atom->slot].role == Role::event;
        wanted_ = atom->slot;
        if (!names_[atom->slot].is_chosen && !stays_unset) return Answer::undecided;
    }
    return guard.truth(term, values_) ? Answer::yes : Answer::no;
}

/// No state has been active for longer than one around it.
bool Solver::clocks_agree(expr::Slot slot) const {
    const std::optional<std::size_t> depth = names_[slot].clock_depth;
    return !depth || std::ranges::all_of(chosen_, [&](expr::Slot other) {
        const std::optional<std::size_t> other_depth = names_[other].clock_depth;
        const double ours = values_[slot].number(), theirs = values_[other].number();
        return !other_depth || (*depth < *other_depth ? ours >= theirs : ours <= theirs);
    });
}

std::string Solver::witness() const {
    const std::map<expr::Slot, Value> by_slot(witness_.begin(), witness_.end());
    const auto spell = [&](const auto& each) {
        return scope_.names()[each.first].text + " = " + expr::literal_of(each.second, values_).brief();
    };
    return join(collect(by_slot, spell), ", ");
}

}  // namespace mazekit::fsm
