#include "mazekit/owl/values.hpp"

#include <fmt/format.h>

#include <span>
#include "mazekit/bt/description.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/owl/keys.hpp"
#include "mazekit/owl/rules.hpp"

namespace mazekit::owl {

ValueRules::ValueRules(const Project& project) : project_(project) {
    for (const auto& [name, written] : project.document.root["types"].members()) {
        CustomType& type = custom_[name];
        type.written = written;
        if (!written["pattern"].text().empty()) type.pattern.emplace(written["pattern"].text());
    }
    constexpr std::size_t worth_an_index = 24;
    for (const TypeList& list : project.lists) {
        for (const Type& type : list.types) {
            for (const Json& property : type.written["properties"].items()) {
                if (property["values"].items().size() < worth_an_index) continue;
                for (const Json& value : property["values"].items())
                    long_lists_[&property["values"].items()].insert(to_text(value, json_style::javascript));
            }
        }
    }
}

bool ValueRules::is_listed(const Json& value, const Json& values) const {
    const auto index = long_lists_.find(&values.items());
    return index != long_lists_.end() ? index->second.contains(to_text(value, json_style::javascript))
                                      : contains(values.items(), value);
}

std::string_view ValueRules::basic_type(const Json& property) const {
    const std::string& name = property["type"].text();
    if (name == "string" || name == "number" || name == "bool" || name == "enum") return name;
    const auto custom = custom_.find(name);
    if (custom == custom_.end()) return {};
    const std::string& basic = custom->second.written["type"].text();
    return basic == "string" || basic == "number" ? std::string_view(basic) : std::string_view();
}

std::optional<ValueRules::Demand> ValueRules::unmet_demand(const Json& property, const Json& value,
                                                           Findings& findings) const {
    const std::string_view type = basic_type(property);
    if (type == "string" && !value.is_string()) return Demand{"be text, in quotes", &property["type"]};
    if (type == "number" && !value.is_number()) return Demand{"be a number", &property["type"]};
    if (type == "bool" && !value.is_boolean()) return Demand{"be true or false", &property["type"]};
    if (const Json& values = property["values"];
        type == "enum" && !values.items().empty() && !is_listed(value, values)) {
        const std::span first(values.items().data(), std::min<std::size_t>(values.items().size(), 200));
        return Demand{"be one of " + shortened(join(collect(first, brief), ", "), 200), &values};
    }
    const auto found = custom_.find(property["type"].text());
    for (const Json* limits : {&property, found != custom_.end() ? &found->second.written : &property}) {
        const Json &min = (*limits)["min"], &max = (*limits)["max"];
        if (type != "number") break;
        if (min.is_number() && value.number() < min.number()) return Demand{"be at least " + brief(min), &min};
        if (max.is_number() && value.number() > max.number()) return Demand{"be at most " + brief(max), &max};
    }
    if (found == custom_.end() || type.empty()) return std::nullopt;
    const CustomType& custom = found->second;
    if (!custom.pattern || !custom.pattern->error().empty()) return std::nullopt;
    const Json& pattern = custom.written["pattern"];
    const Pattern::Match match = custom.is_too_slow ? Pattern::Match::gave_up : custom.pattern->match(bt::shown(value));
    if (match == Pattern::Match::no) return Demand{"match " + brief(pattern) + " as a whole", &pattern};
    if (match == Pattern::Match::gave_up) {
        custom.is_too_slow = true;
        findings.add(rules::bad_pattern, project_.document.at(pattern),
                     brief(pattern) + " backtracks too much to check a value; avoid a repeat inside a repeat");
    }
    return std::nullopt;
}

void ValueRules::check(const Json& property, const Json& value, const Rule& rule, const Spot& spot,
                       Findings& findings) const {
    const std::optional<Demand> demand = unmet_demand(property, value, findings);
    if (!demand) return;
    findings.add_lazily(rule, spot, [&] {
        return fmt::format("{} cannot be {}; it must {} ({})", quote(property["name"].text()), brief(value),
                           demand->text, project_.document.at(*demand->source).brief());
    });
}

bt::Allowed ValueRules::allowed(const Json& property) const {
    const std::string_view type = basic_type(property);
    const auto found = custom_.find(property["type"].text());
    bt::Allowed allowed{.has_pattern = !type.empty() && found != custom_.end() && found->second.pattern};
    if (type == "enum") allowed.choices = collect(property["values"].items(), expr::Literal::of);
    if (type != "number") return allowed;
    for (const Json* limits : {&property, found != custom_.end() ? &found->second.written : &property}) {
        const Json &min = (*limits)["min"], &max = (*limits)["max"];
        if (min.is_number()) allowed.least = std::max(allowed.least, min.number());
        if (max.is_number()) allowed.most = std::min(allowed.most, max.number());
    }
    return allowed;
}

void ValueRules::check_custom_types(Findings& findings) const {
    for (const auto& [name, custom] : custom_) {
        check_keys(custom.written, {"type", "pattern", "min", "max"}, project_.document, findings);
        for (const std::string_view key : {"min", "max"}) {
            if (custom.written["type"].text() != "string" || !custom.written[key].is_number()) continue;
            findings.add(
                rules::misspelt_key, project_.document.at(custom.written[key]),
                fmt::format("{} is ignored, since {} is not a number; give it a pattern", quote(key), quote(name)));
        }
        if (const Json& type = custom.written["type"]; type.text() != "string" && type.text() != "number") {
            findings.add(rules::unknown_property_type, project_.document.at(type),
                         fmt::format("the custom type {} cannot be a {}{}", quote(name), brief(type),
                                     suggest(type.text(), {"string", "number"})));
        }
        if (!custom.pattern || custom.pattern->error().empty()) continue;
        const Json& pattern = custom.written["pattern"];
        findings.add(rules::bad_pattern, project_.document.at(pattern),
                     fmt::format("{} cannot be used as a pattern: {}", brief(pattern), custom.pattern->error()));
    }
}

}  // namespace mazekit::owl
