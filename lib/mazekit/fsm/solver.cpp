#include "mazekit/fsm/solver.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::fsm {
namespace {

using expr::Operator;
using expr::Term;
using expr::Value;
using Answer = Solver::Answer;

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
std::vector<Value> candidates_from(const std::vector<Value>& constants, bool is_time) {
    if (std::ranges::all_of(constants, &Value::is_boolean) && !is_time) return {true, false};
    std::set<double> points;
    std::set<std::string> texts;
    for (const Value constant : constants) {
        constant.is_text() ? static_cast<void>(texts.insert(constant.text()))
                           : static_cast<void>(points.insert(constant.number()));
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
    for (const std::string& text : texts) values.push_back(Value::of_text(text));
    return values;
}

}  // namespace

Solver::Solver(const Machine& machine) {
    for (const auto& [name, value] : machine.params.members()) scope_.define(name, Value::of_json(value));
    guards_ = collect(machine.transitions, [&](const Transition& each) {
        return expr::Expression(each.when, each.guard, scope_, each.spot);
    });
    std::vector<std::vector<Value>> constants(scope_.names().size());
    for (const expr::Expression& each : guards_) note_constants(each, each.terms().back(), constants);

    std::set<std::string> inputs;
    for (const std::string& input : machine.document.root["inputs"].texts()) inputs.insert(input);
    for (const bt::Item* item : machine.forest.items()) {
        if (item->built_in() == bt::BuiltIn::set_value) inputs.erase(item->setting("Field").value.text());
    }
    for (std::size_t slot = 0; slot < constants.size(); ++slot) {
        const std::string& name = scope_.names()[slot].text;
        candidates_.push_back(candidates_from(constants[slot], name == state_time));
        is_input_.push_back(inputs.contains(name) && name != state_time && name != succeeded && name != failed);
    }
    chosen_.resize(constants.size());
}

void Solver::note_constants(const expr::Expression& guard, const Term& term,
                            std::vector<std::vector<Value>>& constants) {
    if (const std::optional<Atom> atom = atom_of(guard.terms(), term))
        return constants[atom->slot].push_back(atom->constant);
    if (term.op < Operator::logical_not) return;
    note_constants(guard, guard.terms()[term.left], constants);
    if (term.right != term.left) note_constants(guard, guard.terms()[term.right], constants);
}

Answer Solver::guard(const Transition& transition, bool inputs_only) {
    if (budget_ < 0) return Answer::unknown;
    return answer(guards_[transition.id], guards_[transition.id].terms().back(), inputs_only);
}

Answer Solver::answer(const expr::Expression& guard, const Term& term, bool inputs_only) {
    --budget_;
    const auto of = [&](std::uint32_t operand) { return answer(guard, guard.terms()[operand], inputs_only); };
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
        if (!atom || (inputs_only && !is_input_[atom->slot])) return Answer::unknown;
        wanted_ = atom->slot;
        if (!chosen_[atom->slot].is_set()) return Answer::undecided;
    }
    return guard.truth(term, chosen_.data()) ? Answer::yes : Answer::no;
}

Answer Solver::search(const std::function<Answer()>& question) {
    // However hard the earlier questions were, an easy one is still answered.
    const std::int64_t granted = budget_ = std::max<std::int64_t>(reserve_ / 20, 5'000);
    const Answer result = choose(question);
    reserve_ -= granted - budget_;
    return result;
}

Answer Solver::choose(const std::function<Answer()>& question) {
    constexpr std::size_t most_names = 500;
    if (budget_ < 0 || depth_ > most_names) return Answer::unknown;
    Answer result = question();
    if (result == Answer::yes) {
        std::vector<std::string> parts;
        for (std::size_t slot = 0; slot < chosen_.size(); ++slot) {
            if (chosen_[slot].is_set())
                parts.push_back(scope_.names()[slot].text + " = " + brief(chosen_[slot].json()));
        }
        witness_ = join(parts, ", ");
    }
    if (result != Answer::undecided) return result;

    const expr::Slot slot = wanted_;
    result = Answer::no;
    ++depth_;
    for (const Value candidate : candidates_[slot]) {
        chosen_[slot] = candidate;
        if (const Answer deeper = choose(question); deeper != Answer::no) result = deeper;
        if (result == Answer::yes || budget_ < 0) break;
    }
    --depth_;
    chosen_[slot] = {};
    return result == Answer::no && budget_ < 0 ? Answer::unknown : result;
}

}  // namespace mazekit::fsm
