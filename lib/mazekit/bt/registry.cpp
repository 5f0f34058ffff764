#include "mazekit/bt/registry.hpp"

#include "mazekit/core/ranges.hpp"

namespace mazekit::bt {

expr::Expression Binding::expression(const expr::Formula& formula) {
    expr::Constants params;
    for (const std::string& name : formula.syntax.names) {
        if (const Property* param = find_property(item_.tree->params, name)) params[name] = param->value;
    }
    return {formula, scope_, params};
}

expr::Slot Binding::reads(std::string_view property) {
    const std::string name = text(property);
    return scope_.constants.contains(name) || name.empty() ? scope_.provide(name) : scope_.read(name, spot(property));
}

expr::Slot Binding::writes(std::string_view property) {
    const std::string name = text(property);
    if (scope_.constants.contains(name)) refuse(property, "another name, since a machine's parameter is fixed");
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
