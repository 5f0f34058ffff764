#include "mazekit/bt/arguments.hpp"

#include <fmt/format.h>

#include <cmath>

#include "mazekit/bt/rules.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit::bt {

const expr::Literal& PropertyReader::value(std::string_view name) const {
    static const expr::Literal unset;
    const Property* property = item_.property(name);
    return property != nullptr ? property->value : unset;
}

bool PropertyReader::is_pending(std::string_view name) const {
    const Property* property = item_.property(name);
    return property != nullptr && !property->placeholder.empty();
}

Spot PropertyReader::spot(std::string_view name) const {
    const Property* property = item_.property(name);
    return property != nullptr ? property->spot : item_.spot();
}

void PropertyReader::refuse(std::string_view name, const std::string& demand) {
    if (is_pending(name)) return;
    findings_.add(rules::bad_value, spot(name),
                  fmt::format("{} of {} {}; it must be {}", quote(name), quote(item_.type),
                              value(name).is_set() ? "cannot be " + value(name).brief() : "is not set", demand));
}

double PropertyReader::number(std::string_view name, double least, double most) {
    const expr::Literal& given = value(name);
    if (given.is_number() && given.number() >= least && given.number() <= most) return given.number();
    refuse(name, "a number" + (least > -1e300 ? " from " + number_text(least) : "") +
                     (most < 1e300 ? " up to " + number_text(most) : ""));
    return std::max(least, 0.0);
}

std::int64_t PropertyReader::whole(std::string_view name, std::int64_t least, std::int64_t most) {
    const double given = number(name, static_cast<double>(least), static_cast<double>(most));
    if (given != std::trunc(given)) refuse(name, "a whole number");
    return static_cast<std::int64_t>(given);
}

std::string PropertyReader::text(std::string_view name) {
    if (value(name).text().empty()) refuse(name, "some text");
    return value(name).text();
}

std::string PropertyReader::optional_text(std::string_view name) {
    if (value(name).is_set() && !value(name).is_text()) refuse(name, "a text");
    return value(name).text();
}

std::size_t PropertyReader::choice(std::string_view name, const std::vector<std::string>& choices) {
    const std::optional<std::size_t> chosen = index_of(choices, value(name).text());
    if (!chosen) refuse(name, "one of " + join(collect(choices, quote), ", "));
    return chosen.value_or(0);
}

expr::Formula PropertyReader::formula(std::string_view name) {
    if (is_pending(name)) return {};
    if (value(name).is_set()) return expr::read_formula(value(name).shown(), spot(name), item_.tree->origin, findings_);
    findings_.add(rules::bad_expression, spot(name),
                  fmt::format("{} needs an expression as its {}; set one", quote(item_.type), quote(name)));
    return {};
}

Arguments read_arguments(const Item& item, Findings& findings) {
    PropertyReader read(item, findings);
    switch (item.built_in()) {
        case BuiltIn::cooldown: return {.seconds = read.number("Seconds", 0), .name = read.optional_text("Name")};
        case BuiltIn::random_weight: return {.weight = read.number("Weight", 0, 1e9)};
        case BuiltIn::wait:
        case BuiltIn::time_limit: return {.seconds = read.number("Seconds", 0)};
        case BuiltIn::random_chance: return {.probability = read.number("Probability", 0, 1)};
        case BuiltIn::loop:
        case BuiltIn::retry: return {.count = static_cast<std::uint32_t>(read.whole("Count", 0, UINT32_MAX))};
        case BuiltIn::parallel:
            return {.requires_one =
                        item.property("Policy") != nullptr && read.choice("Policy", {"RequireAll", "RequireOne"}) == 1};
        case BuiltIn::is_set: return {.field = read.text("Field"), .field_spot = read.spot("Field")};
        case BuiltIn::set_value:
            return {.field = read.text("Field"),
                    .field_spot = read.spot("Field"),
                    .expression = read.formula("Expression")};
        case BuiltIn::check:
        case BuiltIn::condition: return {.expression = read.formula("Expression")};
        default: return {};
    }
}

void report_unknown_property(const Item& item, const std::string& name, const Spot& spot, Findings& findings) {
    constexpr std::size_t most_searched = 200;
    findings.add_lazily(rules::unknown_property, spot, [&] {
        std::vector<std::string> known;
        if (item.definition->defaults.size() <= most_searched)
            known = collect(item.definition->defaults, &Property::name);
        if (item.subtree != nullptr) {
            for (const Property& param : item.subtree->params) known.push_back(param.name);
        }
        const std::string hint = suggest(name, known);
        return fmt::format("{} has no property {}{}", quote(item.type), quote(name),
                           hint.empty() ? "; remove it" : hint);
    });
}

}  // namespace mazekit::bt
