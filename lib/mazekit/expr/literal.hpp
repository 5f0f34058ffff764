#pragma once

#include <concepts>
#include <string>
#include <variant>

#include "mazekit/runtime/api.hpp"

namespace mazekit {
class Json;
}

namespace mazekit::expr {

/// A value as a file gives it: nothing, true or false, a number or a text. Reading it as another kind gives that
/// kind's empty value.
class MAZEKIT_API Literal {
public:
    Literal() = default;
    Literal(double number) : value_(number) {}
    Literal(std::string text) : value_(std::move(text)) {}
    Literal(std::same_as<bool> auto boolean) : value_(boolean) {}

    /// A list or an object is kept, to be shown and written again, but is none of the kinds.
    static Literal of(const Json& json);
    [[nodiscard]] Json json() const;

    [[nodiscard]] bool is_set() const { return !std::holds_alternative<std::monostate>(value_); }
    [[nodiscard]] bool is_boolean() const { return std::holds_alternative<bool>(value_); }
    [[nodiscard]] bool is_number() const { return std::holds_alternative<double>(value_); }
    [[nodiscard]] bool is_text() const { return std::holds_alternative<std::string>(value_); }

    [[nodiscard]] bool boolean() const { return is_boolean() && std::get<bool>(value_); }
    [[nodiscard]] double number() const { return is_number() ? std::get<double>(value_) : 0; }
    [[nodiscard]] const std::string& text() const;

    /// As a description shows it: a text without quotes, and nothing if it is not set.
    [[nodiscard]] std::string shown() const;
    /// For a message: as in a file, but cut if long.
    [[nodiscard]] std::string brief() const;

    bool operator==(const Literal&) const = default;

private:
    struct Compound {
        std::string json;

        bool operator==(const Compound&) const = default;
    };

    std::variant<std::monostate, bool, double, std::string, Compound> value_;
};

}  // namespace mazekit::expr
