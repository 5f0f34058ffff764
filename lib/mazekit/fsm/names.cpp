#include "mazekit/fsm/names.hpp"

#include <fmt/format.h>

#include <map>

#include "mazekit/bt/rules.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::fsm {
namespace {

void check_writes(const Machine& machine, Findings& findings) {
    std::map<std::string_view, std::string_view> fixed{
        {state_time, "built in"}, {succeeded, "built in"}, {failed, "built in"}};
    for (const std::string& name : machine.inputs) fixed.emplace(name, "an input");
    for (const std::string& name : machine.events) fixed.emplace(name, "an event");
    for (const bt::Property& param : machine.params) fixed.emplace(param.name, "a parameter");
    machine.each_assignment([&](const Assignment& each) {
        if (const auto role = fixed.find(each.name); role != fixed.end()) {
            findings.add(rules::bad_value, each.value.spot,
                         fmt::format(R"({} is {}, which "set" cannot change; set another name)", quote(each.name),
                                     role->second));
        }
    });
}

void check_passed(const State& state, Findings& findings) {
    for (const bt::Property& passed : state.with) {
        if (state.tree == nullptr || find_property(state.tree->params, passed.name) != nullptr) continue;
        const std::string hint = suggest(passed.name, collect(state.tree->params, &bt::Property::name));
        findings.add(rules::unknown_name, passed.spot,
                     fmt::format("{} is not a parameter of {}{}", quote(passed.name), state.tree->path(),
                                 hint.empty() ? R"(; declare it in that tree's "params")" : hint));
    }
}

/// A parameter of the item's tree hides the machine's.
void check_item(const bt::Item& item, const bt::Arguments& arguments, const Machine& machine, Findings& findings) {
    if (item.built_in() == bt::BuiltIn::set_value && find_property(machine.params, arguments.field) != nullptr) {
        findings.add(rules::bad_value, arguments.field_spot,
                     fmt::format("{} is a parameter of {}, which a tree cannot change; set another name",
                                 quote(arguments.field), machine.path()));
    }
    if (machine.origin == expr::Origin::replay) return;
    bt::Properties read;
    for (const std::string& name : arguments.expression.syntax.names) {
        const bt::Property* param = find_property(machine.params, name);
        if (param != nullptr && find_property(item.tree->params, name) == nullptr) read.push_back(*param);
    }
    check_quoted(arguments.expression, read, findings);
}

}  // namespace

std::set<std::string> written_names(const Machine& machine) {
    std::set<std::string> names;
    machine.each_assignment([&](const Assignment& each) { names.insert(each.name); });
    Findings ignored;
    each_used_item(machine, ignored, [&](const bt::Item& item, const bt::Arguments& arguments) {
        if (item.built_in() == bt::BuiltIn::set_value) names.insert(arguments.field);
    });
    return names;
}

std::set<std::string> known_names(const Machine& machine) {
    std::set<std::string> names = written_names(machine);
    names.insert({std::string(state_time), std::string(succeeded), std::string(failed)});
    names.insert(machine.inputs.begin(), machine.inputs.end());
    names.insert(machine.events.begin(), machine.events.end());
    for (const bt::Property& param : machine.params) names.insert(param.name);
    return names;
}

bool tells_time(const Machine& machine) {
    bool is_own = known_names(machine).contains(std::string(clock_time));
    Findings ignored;
    each_used_item(machine, ignored,
                   [&](const bt::Item&, const bt::Arguments& arguments) { is_own |= arguments.field == clock_time; });
    return !is_own;
}

void check_names(const Machine& machine, Findings& findings) {
    check_writes(machine, findings);
    for (const State& state : machine.states) check_passed(state, findings);
    each_used_item(machine, findings, [&](const bt::Item& item, const bt::Arguments& arguments) {
        check_item(item, arguments, machine, findings);
    });

    std::set<std::string> known = known_names(machine);
    if (tells_time(machine)) known.emplace(clock_time);
    const auto check_formula = [&](const expr::Formula& formula) {
        if (machine.origin == expr::Origin::source) check_quoted(formula, machine.params, findings);
        for (const std::string& name : formula.syntax.names) {
            if (known.contains(name)) continue;
            findings.add_lazily(rules::unknown_name, formula.spot, [&] {
                return fmt::format(R"({} is not among the "inputs", "events" or "params", and nothing sets it{})",
                                   quote(name), suggest(name, {known.begin(), known.end()}));
            });
        }
    };
    for (const Transition& transition : machine.transitions) check_formula(transition.guard);
    machine.each_assignment([&](const Assignment& each) { check_formula(each.value); });
}

const std::string* NearMisses::find(const std::string& name, const Spot& spot, Findings& findings) {
    const std::size_t most_searches = 5'000'000 / (known_.size() + 1);
    if (++searches_ <= most_searches) return closest(name, known_);
    if (searches_ == most_searches + 1) {
        findings.add(rules::gave_up, spot,
                     "there are too many unknown names to look for misspellings; those from here on were not checked");
    }
    return nullptr;
}

void check_names_in_trees(const Machine& machine, Findings& findings) {
    const std::set<std::string> known = known_names(machine);
    NearMisses near({known.begin(), known.end()});
    std::map<std::string, const std::string*> meanings;
    Findings ignored;
    each_used_item(machine, ignored, [&](const bt::Item& item, const bt::Arguments& arguments) {
        const auto check = [&](const std::string& name, const Spot& spot) {
            if (known.contains(name) || name == clock_time || find_property(item.tree->params, name) != nullptr) return;
            const auto [meaning, is_new] = meanings.try_emplace(name);
            if (is_new) meaning->second = near.find(name, spot, findings);
            const std::vector<std::string> own = collect(item.tree->params, &bt::Property::name);
            const std::string* meant = meaning->second != nullptr ? meaning->second : closest(name, own);
            if (meant == nullptr) return;
            findings.add(rules::unknown_name.at(Severity::warning), spot,
                         fmt::format(R"(nothing in {} provides {}; did you mean {}? If not, list it in "inputs")",
                                     machine.path(), quote(name), quote(*meant)));
        };
        for (const std::string& name : arguments.expression.syntax.names) check(name, arguments.expression.spot);
        if (item.built_in() == bt::BuiltIn::is_set) check(arguments.field, arguments.field_spot);
    });
}

}  // namespace mazekit::fsm
