#include "mazekit/map/world/destination.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mazekit::map {
namespace {

const LinkRule& rule_of(const Level& level, const Object& link) { return level.legend->symbols[link.symbol].to; }

/// The value of one key of a `to`. If it has none that will do, that becomes the destination's problem.
Json evaluate_key(std::string_view key, const Query& query, const Values& values, Destination& to) {
    const bool needs_number = key == "x" || key == "y";
    Json result = query.evaluate(values);
    if (to.problem.empty() && (needs_number ? !result.is_number() : result.is_null())) {
        to.problem = fmt::format("has no {} for \"{}\": {}{}", needs_number ? "number" : "value", key,
                                 query.describe(values), result.is_string() ? "; number() converts a text" : "");
    }
    return result;
}

}  // namespace

Destination destination_of(const Level& level, const Object& link) {
    const LinkRule& rule = rule_of(level, link);
    const auto values = [&](std::string_view name) { return level.value_of(name, *link.traits, link.box); };
    Destination to = link.to;
    if (rule.level) {
        const Json name = evaluate_key("level", *rule.level, values, to);
        if (!name.is_null()) to.level = name.is_string() ? name.text() : to_text(name);
    }
    if (rule.object) to.object = evaluate_key("object", *rule.object, values, to);
    return to;
}

void add_tile(Destination& to, const Level& level, const Object& link, const Level& there) {
    const LinkRule& rule = rule_of(level, link);
    if (!rule.x || !rule.y) return;
    const auto values = [&](std::string_view name) {
        if (name == "there.width") return Json(there.grid.width());
        if (name == "there.height") return Json(there.grid.height());
        return level.value_of(name, *link.traits, link.box);
    };
    const auto coordinate = [&](std::string_view key, const Query& query) {
        return static_cast<int>(std::clamp(std::floor(evaluate_key(key, query, values, to).number()), -1e9, 1e9));
    };
    to.tile = Point{coordinate("x", *rule.x), coordinate("y", *rule.y)};
}

}  // namespace mazekit::map
