#include "mazekit/bt/parameters.hpp"

#include <fmt/format.h>

#include <cassert>

#include "mazekit/bt/arguments.hpp"
#include "mazekit/bt/rules.hpp"
#include "mazekit/core/json.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::bt {
namespace {

bool spells_a_value(std::string_view text) {
    return parse_number(trim(text)) || lowercase(trim(text)) == "true" || lowercase(trim(text)) == "false";
}

/// Whether the name is added to, multiplied or the like or, with `or_ordered`, on one side of a `<` or `>`.
bool is_used_as_number(const expr::Syntax& syntax, std::size_t name, bool or_ordered) {
    const auto is_name = [&](std::uint32_t term) {
        return syntax.terms[term].op == expr::Operator::name && syntax.terms[term].left == name;
    };
    return std::ranges::any_of(syntax.terms, [&](const expr::Term& term) {
        return (is_arithmetic(term.op) || (or_ordered && is_ordering(term.op))) &&
               (is_name(term.left) || is_name(term.right));
    });
}

void check_use(const Item& item, Findings& findings) {
    const Properties& params = item.tree->params;
    const Arguments arguments = read_arguments(item, findings);
    if (find_property(params, arguments.field) != nullptr) {
        findings.add(
            rules::bad_value, arguments.field_spot,
            quote(arguments.field) + " is a parameter of this tree, and so not on the blackboard; use another name");
    }
    if (item.tree->origin == expr::Origin::source) check_quoted(arguments.expression, params, findings);
}

}  // namespace

TreeUses::TreeUses(Properties outer, Properties settings, bool traces)
    : outer_(std::move(outer)), settings_(std::move(settings)), traces_(traces) {
    for (Property& param : outer_) param.parameter = traces ? param.name : "";
}

const Tree* TreeUses::use(const Tree& tree, const Properties& passed, Findings& findings) {
    Properties values = passed;
    for (Property& value : values) fill_in(value, {}, tree.origin, findings);
    const Tree* used = find_or_copy(tree, values);
    // Filling one in adds its subtrees to the list, so a long chain of them needs no recursion.
    for (; finished_ < uses_.size(); ++finished_) {
        Tree& copy = uses_[finished_];
        Item::each(copy.root, [&](Item& item) {
            item.tree = &copy;
            fill_in(item, findings);
        });
    }
    return used;
}

const Tree* TreeUses::find_or_copy(const Tree& tree, const Properties& passed) {
    if (!tree.has_parameters) return &tree;
    Properties params = collect(tree.params, [&](const Property& declared) {
        const Property* given = find_property(passed, declared.name);
        if (given != nullptr) return *given;
        const Property* setting = find_property(settings_, declared.name);
        Property param = setting != nullptr ? Property{declared.name, setting->value, declared.spot} : declared;
        if (traces_) param.parameter = param.name;
        return param;
    });
    const Json values = Json::array_of(
        params, [](const Property& param) { return Json::array().push(param.value.json()).push(param.parameter); });
    const Tree*& known = by_values_[{&tree, to_text(values)}];
    if (known == nullptr) {
        known = &uses_.emplace_back(tree);
        uses_.back().params = std::move(params);
    }
    return known;
}

void TreeUses::fill_in(Item& item, Findings& findings) {
    const std::size_t errors = findings.errors();
    for (Property& property : item.properties) {
        if (!fill_in(property, item.tree->params, item.tree->origin, findings) || item.definition == nullptr) continue;
        const auto declared = item.definition->positions.find(property.name);
        if (declared != item.definition->positions.end())
            item.definition->check_value(declared->second, property, findings);
    }
    if (findings.errors() == errors) check_use(item, findings);
    if (item.subtree == nullptr) return;
    assert(item.built_in() == BuiltIn::subtree);
    item.subtree =
        find_or_copy(*item.subtree, collect(item.all_properties(), [](const Property* each) { return *each; }));
}

bool TreeUses::fill_in(Property& property, const Properties& own, expr::Origin origin, Findings& findings) const {
    if (property.placeholder.empty()) return false;
    const Property* param = find_property(own, property.placeholder);
    if (param == nullptr) param = find_property(outer_, property.placeholder);
    if (param != nullptr) {
        if (!param->value.is_set() || !param->placeholder.empty()) return false;
        property = {property.name, param->value, param->spot, {}, param->parameter};
        return true;
    }
    if (origin == expr::Origin::replay) {
        property.placeholder.clear();  // it is text that only looks like one
        return false;
    }
    findings.add_lazily(rules::unknown_name, property.spot, [&] {
        std::vector<std::string> known = collect(own, &Property::name);
        for (const Property& each : outer_) known.push_back(each.name);
        const std::string hint = suggest(property.placeholder, known);
        return property.value.brief() + " names no parameter" + (hint.empty() ? R"(; declare it in "params")" : hint);
    });
    return false;
}

void check_quoted(const expr::Formula& formula, const Properties& params, Findings& findings) {
    for (std::size_t name = 0; name < formula.syntax.names.size(); ++name) {
        const Property* param = find_property(params, formula.syntax.names[name]);
        if (param == nullptr || !param->value.is_text() || !param->placeholder.empty()) continue;
        const std::string& text = param->value.text();
        // Texts can be put in order, but "1,5" or "8 m" was surely meant as a number.
        const bool starts_as_number = trim(text).find_first_of("0123456789+-.") == 0 || trim(text).empty();
        if (!spells_a_value(text) && !is_used_as_number(formula.syntax, name, starts_as_number)) continue;
        findings.add(rules::bad_value, param->spot,
                     fmt::format("the parameter {} is the text {}, so {} ({}) cannot work; {}", quote(param->name),
                                 param->value.brief(), quote(formula.text), formula.spot.brief(),
                                 spells_a_value(text) ? "remove the quotes" : "give it a number"));
    }
}

}  // namespace mazekit::bt
