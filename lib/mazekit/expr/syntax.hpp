#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/core/findings.hpp"
#include "mazekit/expr/value.hpp"

namespace mazekit::rules {
inline constexpr Rule bad_expression{"bad-expression", Severity::error, "An expression cannot be read."};
inline constexpr Rule unknown_name{"unknown-name", Severity::error, "A name is read that nothing provides."};
}  // namespace mazekit::rules

namespace mazekit::expr {

// clang-format off
enum class Operator : std::uint8_t {
    constant, name,
    negate, abs, min, max, add, subtract, multiply, divide, remainder,
    less, less_equal, greater, greater_equal, equal, not_equal,
    logical_not, logical_and, logical_or,
};
// clang-format on

constexpr bool is_comparison(Operator op) { return op >= Operator::less && op <= Operator::not_equal; }
constexpr bool is_ordering(Operator op) { return op >= Operator::less && op <= Operator::greater_equal; }
constexpr bool is_arithmetic(Operator op) { return op >= Operator::negate && op <= Operator::remainder; }

struct Term {
    Operator op = Operator::constant;
    std::uint32_t left = 0;   ///< a term's index; for a name, the name's
    std::uint32_t right = 0;  ///< the same as `left` where there is one operand
    Value value;
};

/// A parsed expression. Each term comes after its operands, so the last is the whole.
struct Syntax {
    std::vector<Term> terms;
    std::vector<std::string> names;  ///< each once, as first met
};

class SyntaxError : public std::runtime_error {
public:
    SyntaxError(const Rule& broken, const std::string& message) : std::runtime_error(message), rule(broken) {}

    Rule rule;  ///< bad-expression or too-large
};

/// Where a tree, machine or expression comes from. What a replay stores was accepted once, and must run for ever, so
/// it is spared every check that is not needed to run it.
enum class Origin : std::uint8_t { source, replay };

/// Throws SyntaxError, whose message quotes the text and says where in it the mistake is.
Syntax parse(std::string_view text, Origin origin = Origin::source);

/// An expression in a file.
struct Formula {
    std::string text;
    Syntax syntax;  ///< it has no terms if the text is missing or cannot be read
    Spot spot;
};

/// A mistake is a finding at `spot`.
Formula read_formula(std::string text, const Spot& spot, Origin origin, Findings& findings);

}  // namespace mazekit::expr
