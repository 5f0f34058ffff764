#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

#include "mazekit/runtime/api.hpp"

namespace mazekit {

/// A JSON value that remembers where it was written, the order of its keys and the spelling of its numbers. Copies
/// share their lists and objects until one is changed. Reading a value as another kind gives that kind's empty value.
class MAZEKIT_API Json {
public:
    struct Member;
    using Array = std::vector<Json>;
    using Object = std::vector<Member>;
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

    Json() = default;
    Json(std::nullptr_t) {}
    Json(double number) : value_(Number{number, nullptr}) {}
    Json(std::string text) : value_(std::move(text)) {}
    Json(std::string_view text) : value_(std::string(text)) {}
    Json(const char* text) : value_(std::string(text)) {}
    Json(Array items);
    Json(Object members);

    template <std::integral Integer>
    Json(Integer integer) {
        if constexpr (std::same_as<Integer, bool>) {
            value_ = integer;
        } else if (const auto number = static_cast<double>(integer); number > -1e15 && number < 1e15) {
            value_ = Number{number, nullptr};
        } else {
            *this = spelled(number, std::to_string(integer));
        }
    }

    /// A number that is written exactly as `spelling`, which may hold more digits than a double.
    static Json spelled(double number, std::string spelling);
    static Json object(std::initializer_list<Member> members = {});
    static Json array(std::initializer_list<Json> items = {}) { return Array(items); }

    template <class Range, class Project = std::identity>
    static Json array_of(const Range& range, Project project = {}) {
        Array items;
        for (const auto& element : range) items.emplace_back(std::invoke(project, element));
        return items;
    }

    [[nodiscard]] Kind kind() const { return static_cast<Kind>(value_.index()); }
    [[nodiscard]] bool is_null() const { return kind() == Kind::null; }
    [[nodiscard]] bool is_boolean() const { return kind() == Kind::boolean; }
    [[nodiscard]] bool is_number() const { return kind() == Kind::number; }
    [[nodiscard]] bool is_string() const { return kind() == Kind::string; }
    [[nodiscard]] bool is_array() const { return kind() == Kind::array; }
    [[nodiscard]] bool is_object() const { return kind() == Kind::object; }

    [[nodiscard]] bool boolean() const { return is_boolean() && std::get<bool>(value_); }
    [[nodiscard]] double number(double otherwise = 0) const {
        return is_number() ? std::get<Number>(value_).value : otherwise;
    }
    /// A number as it was written.
    [[nodiscard]] std::string spelling() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] const Array& items() const;
    [[nodiscard]] const Object& members() const;
    /// The texts of a list, or a lone text as a list of one.
    [[nodiscard]] std::vector<std::string> texts() const;

    [[nodiscard]] const Json* find(std::string_view key) const;
    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
    /// Null where there is no such key.
    const Json& operator[](std::string_view key) const;

    /// A key that is already there keeps its place.
    Json& set(std::string_view key, Json value);
    Json& erase(std::string_view key);
    Json& push(Json item);

    /// Where the value starts in its source, in bytes.
    [[nodiscard]] std::size_t offset() const { return offset_; }
    void set_offset(std::size_t offset) { offset_ = static_cast<std::uint32_t>(offset); }

    /// By value: positions, the order of keys and the spelling of numbers do not count.
    bool operator==(const Json& other) const;

private:
    struct Number {
        double value;
        std::shared_ptr<const std::string> spelling;
    };

    template <class Container>
    Container& unshared();

    [[no_unique_address]] std::variant<std::monostate, bool, Number, std::string, std::shared_ptr<Array>,
                                       std::shared_ptr<Object>> value_;
    std::uint32_t offset_ = 0;  ///< fits in the padding of `value_`
};

/// One key of an object, with its value.
struct Json::Member {
    std::string key;
    Json value;
};

/// Builds an object in time linear in its size, where Json::set() would take quadratic.
class MAZEKIT_API ObjectBuilder {
public:
    /// The key's value, which is null when the key is new.
    Json& operator[](const std::string& key);

    void reserve(std::size_t count) { members_.reserve(count); }
    [[nodiscard]] std::size_t size() const { return members_.size(); }
    [[nodiscard]] Json::Object take() { return std::move(members_); }

private:
    Json::Object members_;
    std::unordered_map<std::string, std::size_t> index_;  ///< kept only once there are many
};

/// How to_text() lays JSON out.
struct JsonStyle {
    std::string_view indent;  ///< none gives one line
    bool respell_numbers = false;
};

namespace json_style {
inline constexpr JsonStyle line{""};
inline constexpr JsonStyle pretty{"  "};
/// As JSON.stringify(value, null, '\t'), but a number with more digits than a double holds keeps them.
inline constexpr JsonStyle javascript{"\t", true};
}  // namespace json_style

/// Without a last newline. Where the size is known, giving it spares a large text from being moved as it grows.
MAZEKIT_API std::string to_text(const Json& json, JsonStyle style = json_style::line, std::size_t expected_size = 0);

/// The size of to_text(), for a value that stands `depth` levels down, without building it.
MAZEKIT_API std::size_t text_size(const Json& json, JsonStyle style, std::size_t depth = 0);

/// A value for a message: one line, cut if long.
MAZEKIT_API std::string brief(const Json& json);

}  // namespace mazekit
