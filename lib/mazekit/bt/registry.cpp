#include "mazekit/bt/registry.hpp"

#include <utility>

#include "mazekit/core/ranges.hpp"

namespace mazekit::bt {

expr::Expression Binding::expression(expr::Formula formula) {
    expr::Syntax& syntax = formula.syntax;
    const std::vector<std::string> names = std::exchange(syntax.names, {});
    for (expr::Term& term : syntax.terms) {
        if (term.op != expr::Operator::name) continue;
        const std::string& name = names[term.left];
        if (const Property* param = find_property(item_.tree->params, name)) {
            term = {.value = expr::Value::of_json(param->value.json())};
            continue;
        }
        if (!contains(syntax.names, name)) syntax.names.push_back(name);
        term.left = static_cast<std::uint32_t>(*index_of(syntax.names, name));
    }
    return {formula.text, syntax, scope_, formula.spot};
}

expr::Slot Binding::reads(std::string_view property) {
    const std::string name = text(property);
    return scope_.constant(name) || name.empty() ? scope_.provide(name) : scope_.read(name, spot(property));
}

expr::Slot Binding::writes(std::string_view property) {
    const std::string name = text(property);
    if (scope_.constant(name)) refuse(property, "another name, since a machine's parameter is fixed");
    return scope_.provide(name);
}

Implemented Registry::implemented() const {
    return {[this](Kind kind, const std::string& name) {
        return kind == Kind::node        ? leaves.contains(name)
               : kind == Kind::decorator ? conditions.contains(name)
                                         : services.contains(name);
    }};
}

std::vector<std::string> Registry::names(Kind kind) const {
    const auto key = [](const auto& entry) { return entry.first; };
    return kind == Kind::node        ? collect(leaves, key)
           : kind == Kind::decorator ? collect(conditions, key)
                                     : collect(services, key);
}

}  // namespace mazekit::bt
