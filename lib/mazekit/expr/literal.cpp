#include "mazekit/expr/literal.hpp"

#include "mazekit/core/document.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::expr {

Literal Literal::of(const Json& json) {
    if (json.is_boolean()) return json.boolean();
    if (json.is_number()) return json.number();
    if (json.is_string()) return json.text();
    Literal literal;
    if (!json.is_null()) literal.value_ = Compound{to_text(json)};
    return literal;
}

Json Literal::json() const {
    if (is_boolean()) return boolean();
    if (is_number()) return number();
    if (is_text()) return text();
    return is_set() ? parse_json(std::get<Compound>(value_).json).value_or(Json()) : Json();
}

const std::string& Literal::text() const {
    static const std::string none;
    return is_text() ? std::get<std::string>(value_) : none;
}

std::string Literal::shown() const {
    if (is_number()) return number_text(number());
    return is_text() || !is_set() ? text() : to_text(json());
}

std::string Literal::brief() const { return mazekit::brief(json()); }

}  // namespace mazekit::expr
