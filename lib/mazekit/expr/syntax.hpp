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

/// Throws SyntaxError, whose message quotes the text and says where in it the mistake is.
Syntax parse(std::string_view text);

/// The same, with a finding at `spot` in place of the exception, and then no terms.
Syntax parse(std::string_view text, const Spot& spot, Findings& findings);

}  // namespace mazekit::expr
