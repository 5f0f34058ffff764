#include "mazekit/bt/registry.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mazekit/bt/description.hpp"
#include "mazekit/bt/rules.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::bt {

void Binding::refuse(std::string_view property, const std::string& demand) {
    const Setting setting = item_.setting(property);
    findings_.add(rules::bad_value, setting.spot,
                  fmt::format("{} of {} {}; it must be {}", quote(property), quote(item_.type()),
                              setting.value.is_null() ? "is not set" : "cannot be " + brief(setting.value), demand));
}

double Binding::number(std::string_view property, double least, double most) {
    const Json& value = item_.setting(property).value;
    if (value.is_number() && value.number() >= least && value.number() <= most) return value.number();
    refuse(property, "a number" + (least > -1e300 ? " from " + number_text(least) : "") +
                         (most < 1e300 ? " up to " + number_text(most) : ""));
    return std::max(least, 0.0);
}

std::int64_t Binding::whole(std::string_view property, std::int64_t least, std::int64_t most) {
    const double value = number(property, static_cast<double>(least), static_cast<double>(most));
    if (value != std::trunc(value)) refuse(property, "a whole number");
    return static_cast<std::int64_t>(value);
}

std::string Binding::text(std::string_view property) {
    const std::string& value = item_.setting(property).value.text();
    if (value.empty()) refuse(property, "some text");
    return value;
}

std::size_t Binding::choice(std::string_view property, const std::vector<std::string>& choices) {
    const std::optional<std::size_t> chosen = index_of(choices, item_.setting(property).value.text());
    if (!chosen) refuse(property, "one of " + join(collect(choices, quote), ", "));
    return chosen.value_or(0);
}

expr::Expression Binding::expression(std::string_view property) {
    const Setting setting = item_.setting(property);
    const std::string written = shown(setting.value);
    return {written, expr::parse(written, setting.spot, findings_), scope_, setting.spot};
}

expr::Slot Binding::reads(std::string_view property) {
    const std::string name = text(property);
    return scope_.constant(name) || name.empty() ? scope_.provide(name)
                                                 : scope_.read(name, item_.setting(property).spot);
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
