#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>

namespace mazekit::runtime {

/// A position in one of a program's tables.
using Index = std::uint32_t;
inline constexpr Index none = UINT32_MAX;

/// A name's place on a blackboard.
using Slot = Index;

/// What a blackboard holds under a name: nothing, true or false, a number or a text. It is the eight bytes of a double.
/// All that is not a number is kept in the spare bits of a NaN with its sign set, so that one bit tells the usual case,
/// a number that is not negative, from all others.
class Value {
public:
    constexpr Value() = default;
    constexpr Value(double number) : bits_(std::bit_cast<std::uint64_t>(number)) {
        if ((bits_ & ~sign_bit) > infinity_bits) bits_ = unset_bits;
    }

    template <std::integral Integer>
    constexpr Value(Integer integer)
        : bits_(std::same_as<Integer, bool> ? false_bits + static_cast<std::uint64_t>(integer)
                                            : std::bit_cast<std::uint64_t>(static_cast<double>(integer))) {}

    /// A text is a number in a blackboard's table, where 0 is the empty one. See Blackboard::set_text().
    static constexpr Value of_text(Index index) { return of_bits(text_bits + index); }

    /// From bits(). Check is_valid() if they came from a file.
    static constexpr Value of_bits(std::uint64_t bits) {
        Value value;
        value.bits_ = bits;
        return value;
    }

    /// From rank().
    static constexpr Value of_rank(std::int64_t rank) { return of_bits(of_bits(rank).rank()); }

    [[nodiscard]] constexpr bool is_set() const { return bits_ != unset_bits; }
    [[nodiscard]] constexpr bool is_boolean() const { return bits_ == false_bits || bits_ == true_bits; }
    [[nodiscard]] constexpr bool is_number() const { return (bits_ & ~sign_bit) <= infinity_bits; }
    [[nodiscard]] constexpr bool is_text() const { return bits_ >> 32U == text_bits >> 32U; }
    [[nodiscard]] constexpr bool is_valid() const { return !is_set() || is_boolean() || is_number() || is_text(); }

    /// False for nothing, false, 0 and the empty text.
    [[nodiscard]] constexpr bool truth() const {
        return is_number() ? raw() != 0 : bits_ == true_bits || (is_text() && text_index() != 0);
    }

    /// 1 and 0 for true and false, 0 for nothing, and NaN for a text.
    [[nodiscard]] constexpr double number() const {
        if (is_number() || is_text()) return raw();
        return bits_ == true_bits ? 1 : 0;
    }

    /// The number, or NaN for anything else.
    [[nodiscard]] constexpr double raw() const { return std::bit_cast<double>(bits_); }
    [[nodiscard]] constexpr Index text_index() const { return static_cast<Index>(bits_); }
    [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }

    /// For a number, an integer that rises with it. The bits of a positive double do so already, and a negative one's
    /// are turned over.
    [[nodiscard]] constexpr std::int64_t rank() const {
        const auto bits = static_cast<std::int64_t>(bits_);
        return bits ^ ((bits >> 63) & INT64_MAX);
    }

    /// The same kind and the same value. Texts must be of one blackboard.
    constexpr bool operator==(const Value& other) const { return bits_ == other.bits_ || raw() == other.raw(); }

private:
    static constexpr std::uint64_t sign_bit = 0x8000'0000'0000'0000;
    static constexpr std::uint64_t infinity_bits = 0x7FF0'0000'0000'0000;
    static constexpr std::uint64_t unset_bits = 0xFFF8'0000'0000'0000;
    static constexpr std::uint64_t false_bits = 0xFFF9'0000'0000'0000;
    static constexpr std::uint64_t true_bits = false_bits + 1;
    static constexpr std::uint64_t text_bits = 0xFFFA'0000'0000'0000;

    std::uint64_t bits_ = unset_bits;
};

inline constexpr std::int64_t lowest_rank = Value(-std::numeric_limits<double>::infinity()).rank();
inline constexpr std::int64_t highest_rank = Value(std::numeric_limits<double>::infinity()).rank();

}  // namespace mazekit::runtime
