#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "mazekit/core/json.hpp"

namespace mazekit::expr {

/// What a blackboard holds under a name: nothing, true or false, a number or a text. It is eight bytes: all that is
/// not a number hides in a NaN, so that comparing it as a number is simply false.
class Value {
public:
    constexpr Value() = default;
    constexpr Value(double number)
        : bits_(__builtin_isnan(number) ? unset_bits : std::bit_cast<std::uint64_t>(number)) {}

    template <std::integral Integer>
    constexpr Value(Integer integer)
        : bits_(std::same_as<Integer, bool> ? false_bits + static_cast<std::uint64_t>(integer)
                                            : std::bit_cast<std::uint64_t>(static_cast<double>(integer))) {}

    /// Looks the text up in a table that lives as long as the process, so make texts before ticking and keep them.
    static Value of_text(std::string_view text);

    /// Lists and objects are not values, and give nothing.
    static Value of_json(const Json& json);

    [[nodiscard]] constexpr bool is_set() const { return bits_ != unset_bits; }
    [[nodiscard]] constexpr bool is_boolean() const { return (bits_ | 1U) == true_bits; }
    [[nodiscard]] constexpr bool is_number() const { return !__builtin_isnan(raw()); }
    [[nodiscard]] constexpr bool is_text() const { return bits_ >> 48U == text_tag; }

    /// False for nothing, false, 0 and the empty text.
    [[nodiscard]] bool truth() const {
        return is_number() ? raw() != 0 : bits_ == true_bits || (is_text() && !text().empty());
    }

    /// 1 and 0 for true and false, 0 for nothing, and NaN for a text.
    [[nodiscard]] constexpr double number() const {
        return is_number() || is_text() ? raw() : bits_ == true_bits ? 1 : 0;
    }

    /// The number, or NaN for anything else.
    [[nodiscard]] constexpr double raw() const { return std::bit_cast<double>(bits_); }

    /// Only for a text.
    [[nodiscard]] const std::string& text() const {
        return *std::bit_cast<const std::string*>(static_cast<std::uintptr_t>(bits_ << 16U >> 16U));
    }

    [[nodiscard]] Json json() const;

    /// The same kind and the same value.
    constexpr bool operator==(const Value& other) const { return bits_ == other.bits_ || raw() == other.raw(); }

private:
    static constexpr std::uint64_t unset_bits = 0x7FF8'0000'0000'0000;
    static constexpr std::uint64_t false_bits = 0x7FF9'0000'0000'0000;
    static constexpr std::uint64_t true_bits = false_bits + 1;
    static constexpr std::uint64_t text_tag = 0x7FFA;

    std::uint64_t bits_ = unset_bits;
};

}  // namespace mazekit::expr
