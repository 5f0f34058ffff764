#include "mazekit/core/schema.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"

namespace mazekit {
namespace {

struct JsonType {
    std::string_view keyword;
    std::string_view phrase;
};

/// In the order of Json::Kind, then the one type that is not a kind.
constexpr std::array<JsonType, 7> json_types{{{"null", "null"},
                                              {"boolean", "true or false"},
                                              {"number", "a number"},
                                              {"string", "text"},
                                              {"array", "a list"},
                                              {"object", "an object"},
                                              {"integer", "a whole number"}}};
constexpr unsigned integer_type = 1U << 6;

struct Shape {
    std::string title;
    unsigned types = 0;  ///< a bit for each of json_types; none allows all
    Json::Array choices;
    std::vector<std::pair<std::string, const Shape*>> properties;
    std::vector<std::string> required;
    bool closed = false;
    const Shape* others = nullptr;  ///< of the keys that are not in `properties`
    const Shape* items = nullptr;
    unsigned if_types = 0;
    const Shape* then = nullptr;  ///< stands in for this shape for values of `if_types`
    std::size_t min_items = 0;
    double minimum = 0;
    double maximum = 0;
};

unsigned types_of(const Json& definition) {
    unsigned types = 0;
    for (const std::string& type : definition["type"].texts()) {
        types |= 1U << index_of(json_types, type, &JsonType::keyword).value();
    }
    return types;
}

class ShapeCheck {
public:
    ShapeCheck(const Document& document, Findings& findings) : document_(document), findings_(findings) {}

    void check(const Json& value, const Shape& shape, std::string_view key, bool is_item = false) {
        const auto must = [&](const std::string& what) {
            const std::string name = key.empty() ? "the file" : quote(key);
            report(value, fmt::format("{}{} must {}", is_item ? "each item of " : "", name, what));
        };
        if (shape.then != nullptr && has_type(value, shape.if_types)) return check(value, *shape.then, key, is_item);
        if (!has_type(value, shape.types)) return must(fmt::format("be {}, not {}", phrase(shape.types), found(value)));
        if (value.is_number() && (value.number() < shape.minimum || value.number() > shape.maximum)) {
            const bool low = value.number() < shape.minimum;
            return must(fmt::format("be at {} {}, not {}", low ? "least" : "most",
                                    number_text(low ? shape.minimum : shape.maximum), brief(value)));
        }
        if (value.is_string() && !shape.choices.empty() && !contains(shape.choices, value)) {
            return report(value, fmt::format("{} is not {}{}", brief(value), shape.title,
                                             suggest(value.text(), collect(shape.choices, &Json::text))));
        }
        if (value.is_array() && value.items().size() < shape.min_items) {
            return must("hold at least " + counted(shape.min_items, "item"));
        }
        if (shape.items != nullptr) {
            for (const Json& item : value.items()) check(item, *shape.items, key, true);
        }
        if (value.is_object()) check_members(value, shape);
    }

private:
    void check_members(const Json& object, const Shape& shape) {
        using Property = decltype(shape.properties)::value_type;
        bool misspelt = false;
        for (const auto& [key, value] : object.members()) {
            if (const auto known = index_of(shape.properties, key, &Property::first)) {
                check(value, *shape.properties[*known].second, key);
            } else if (shape.others != nullptr) {
                check(value, *shape.others, key);
            } else if (shape.closed) {
                misspelt = true;
                report(value, fmt::format("{} is not a key of {}{}", quote(key), shape.title,
                                          suggest(key, collect(shape.properties, &Property::first))));
            }
        }
        for (const std::string& key : shape.required) {
            if (!misspelt && !object.has(key)) report(object, fmt::format("{} needs {}", shape.title, quote(key)));
        }
    }

    static bool has_type(const Json& value, unsigned types) {
        if (types == 0 || (types >> static_cast<unsigned>(value.kind()) & 1U) != 0) return true;
        return (types & integer_type) != 0 && value.is_number() && value.number() == std::trunc(value.number());
    }

    static std::string phrase(unsigned types) {
        std::vector<std::string> phrases;
        for (std::size_t i = 1; i < json_types.size(); ++i) {
            if ((types >> i & 1U) != 0) phrases.emplace_back(json_types[i].phrase);
        }
        return join(phrases, " or ");
    }

    static std::string found(const Json& value) {
        if (!value.is_array() && !value.is_object()) return brief(value);
        return std::string(json_types[static_cast<std::size_t>(value.kind())].phrase);
    }

    void report(const Json& value, std::string message) {
        findings_.add(rules::bad_shape, document_.at(value), std::move(message));
    }

    const Document& document_;
    Findings& findings_;
};

}  // namespace

struct Schema::Shapes {
    Json file;
    std::map<const Json*, Shape> by_definition;
    const Shape* root = compile(file);

    const Shape* compile(const Json& definition) {
        if (const Json* reference = definition.find("$ref")) {
            const Json* target = &file;
            for (const std::string& key : split(reference->text(), '/')) target = key == "#" ? &file : &(*target)[key];
            return compile(*target);
        }
        const auto [entry, is_new] = by_definition.try_emplace(&definition);
        Shape& shape = entry->second;
        if (!is_new) return &shape;

        shape.title = definition.has("title") ? definition["title"].text() : "this object";
        shape.types = types_of(definition);
        shape.if_types = types_of(definition["if"]);
        if (const Json* then = definition.find("then")) shape.then = compile(*then);
        shape.choices = definition["enum"].items();
        shape.required = definition["required"].texts();
        shape.min_items = static_cast<std::size_t>(definition["minItems"].number());
        shape.minimum = definition["minimum"].number(std::numeric_limits<double>::lowest());
        shape.maximum = definition["maximum"].number(std::numeric_limits<double>::max());
        for (const auto& [key, value] : definition["properties"].members()) {
            shape.properties.emplace_back(key, compile(value));
        }
        const Json& additional = definition["additionalProperties"];
        shape.closed = additional.is_boolean() && !additional.boolean();
        if (additional.is_object()) shape.others = compile(additional);
        if (const Json* items = definition.find("items")) shape.items = compile(*items);
        return &shape;
    }
};

Schema::Schema(std::string_view name) : shapes_(new Shapes{embedded_document(name).root}) {}

bool Schema::check(const Document& document, const Json& value, Findings& findings) const {
    const std::size_t before = findings.errors();
    ShapeCheck(document, findings).check(value, *shapes_->root, {});
    return findings.errors() == before;
}

std::optional<Document> Schema::read(const std::string& path, Findings& findings) const {
    auto document = read_document(path, findings);
    return document && check(*document, findings) ? document : std::nullopt;
}

}  // namespace mazekit
