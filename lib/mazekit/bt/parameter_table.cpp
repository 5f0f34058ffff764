#include "mazekit/bt/parameter_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::bt {
namespace {

/// Unset for what a blackboard cannot hold.
runtime::Setting setting_of(const expr::Literal& value) {
    if (value.is_text()) return {expr::Value::of_text(0), value.text()};
    if (value.is_boolean()) return {value.boolean()};
    return {value.is_number() ? expr::Value(value.number()) : expr::Value()};
}

std::string demand_of(const expr::Literal& standard, const Allowed& allowed, bool is_whole) {
    if (standard.is_text() && allowed.choices.empty()) return "a text";
    if (standard.is_boolean() && allowed.choices.empty()) return "true or false";
    if (!allowed.choices.empty()) return "one of " + join(collect(allowed.choices, &expr::Literal::brief), ", ");
    return (is_whole ? "a whole number" : "a number") +
           (allowed.least > -1e300 ? " from " + number_text(allowed.least) : "") +
           (allowed.most < 1e300 ? " up to " + number_text(allowed.most) : "");
}

std::string property_in_words(const Item& item, const Property& property) {
    return quote(property.name) + " of " + quote(item.title());
}

}  // namespace

void ParameterTable::declare(const Properties& all, const Properties& outer) {
    outer_ = outer;
    for (const Property& param : all) {
        const auto [entry, is_new] = indices_.emplace(param.name, rows_.size());
        if (is_new) rows_.push_back({{.name = param.name}, param.value});
        Row& row = rows_[entry->second];
        if (!setting_of(param.value).value.is_set() || !param.placeholder.empty()) {
            row.parameter.why_fixed = "its default is not a number, a text, true or false";
        } else if (param.value.is_text() != row.standard.is_text() ||
                   param.value.is_number() != row.standard.is_number()) {
            row.parameter.why_fixed = "its defaults in two files are of different kinds";
        }
    }
}

runtime::Index ParameterTable::index_of(const Property& property) const {
    const auto found = property.parameter.empty() ? indices_.end() : indices_.find(property.parameter);
    return found != indices_.end() ? found->second : runtime::none;
}

runtime::Slot ParameterTable::slot_of(const Property* property, expr::Scope& scope) {
    if (property == nullptr || index_of(*property) == runtime::none) return runtime::none;
    if (!setting_of(property->value).value.is_set()) return runtime::none;
    auto& slots = rows_[index_of(*property)].slots;
    for (const auto& [value, slot] : slots) {
        if (value == property->value) return slot;
    }
    // Only the name of a machine's parameter is sure to be nothing else on the blackboard.
    const Property* machines = find_property(outer_, property->parameter);
    std::string name = property->parameter;
    if (machines == nullptr || machines->value != property->value)
        name = "{{ " + name + " }}" + (slots.empty() ? "" : ' ' + std::to_string(slots.size() + 1));
    return slots.emplace_back(property->value, scope.provide(name)).second;
}

expr::Expression ParameterTable::expression(const expr::Formula& formula, const Properties& own, expr::Scope& scope) {
    expr::Constants constants;
    expr::Aliases aliases;
    for (const std::string& name : formula.syntax.names) {
        const Property* param = find_property(own, name);
        if (param != nullptr) constants[name] = param->value;
        const runtime::Slot slot = slot_of(param != nullptr ? param : find_property(outer_, name), scope);
        if (slot != runtime::none) aliases[name] = slot;
    }
    return {formula, scope, constants, aliases};
}

void ParameterTable::note_uses(const Item& item) {
    for (const Property& property : item.properties) {
        if (index_of(property) == runtime::none) continue;
        Row& row = rows_[index_of(property)];
        const auto declared = item.definition->positions.find(property.name);
        if (declared != item.definition->positions.end()) {
            const Allowed allowed = item.definition->allowed(declared->second);
            narrow(row, allowed);
            if (allowed.has_pattern) {
                row.parameter.why_fixed =
                    "it gives " + property_in_words(item, property) + ", whose pattern only the compiler can check";
            }
        }
        if (item.built_in() == BuiltIn::none) {
            row.parameter.read_once = property_in_words(item, property);
        } else if (item.built_in() != BuiltIn::subtree) {
            note_built_in(row, item, property);
        }
    }
}

/// This names each property that read_arguments() reads. A built-in ignores any other.
void ParameterTable::note_built_in(Row& row, const Item& item, const Property& property) {
    using enum BuiltIn;
    const auto is = [&](std::string_view name, std::initializer_list<BuiltIn> of) {
        return item.property(name) == &property && contains(of, item.built_in());
    };
    if (is("Seconds", {wait, cooldown, time_limit})) {
        narrow(row, {0, 1e300});
    } else if (is("Probability", {random_chance})) {
        narrow(row, {0, 1});
    } else if (is("Count", {loop, retry})) {
        narrow(row, {0, UINT32_MAX});
        row.parameter.is_whole = true;
    } else if (is("Policy", {parallel}) || is("Field", {is_set, set_value}) || is("Name", {cooldown}) ||
               is("Weight", {random_weight}) ||
               (is("Expression", {check, condition, set_value}) && property.value.is_text())) {
        row.parameter.why_fixed = "it gives " + property_in_words(item, property) + ", which shapes the compiled tree";
    }
}

void ParameterTable::narrow(Row& row, const Allowed& allowed) {
    row.allowed.least = std::max(row.allowed.least, allowed.least);
    row.allowed.most = std::min(row.allowed.most, allowed.most);
    if (allowed.choices.empty()) return;
    if (row.allowed.choices.empty()) row.allowed.choices = allowed.choices;
    std::erase_if(row.allowed.choices, [&](const expr::Literal& each) { return !contains(allowed.choices, each); });
    if (row.allowed.choices.empty()) row.parameter.why_fixed = "no value suits all the properties that it gives";
}

void ParameterTable::finish(expr::Scope& scope, runtime::Program& program) {
    for (const Property& param : outer_) {
        if (scope.find(param.name)) slot_of(&param, scope);
    }
    for (Row& row : rows_) {
        row.parameter.of_brain = scope.provide(row.parameter.name + " of the brain");
        row.parameter.of_agent = scope.provide(row.parameter.name + " of the agent");
    }
    for (const expr::Scope::Name& name : scope.names()) program.names.push_back({name.text});
    for (auto& [parameter, standard, allowed, slots] : rows_) {
        for (const auto& [value, slot] : slots) {
            program.names[slot].initial = scope.value_of(value);
            parameter.slots.push_back(slot);
        }
        if (slots.empty() && parameter.read_once.empty() && parameter.why_fixed.empty()) {
            parameter.why_fixed =
                "nothing reads it; it is unused, its tree is always passed another value, or a plugin has replaced it";
        }
        parameter.demand = demand_of(standard, allowed, parameter.is_whole);
        parameter.kind = setting_of(standard).value;
        parameter.least = allowed.least;
        parameter.most = allowed.most;
        parameter.choices = collect(allowed.choices, setting_of);
        program.parameters.push_back(parameter);
    }
}

}  // namespace mazekit::bt
