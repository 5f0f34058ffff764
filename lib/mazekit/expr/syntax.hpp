#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "mazekit/core/findings.hpp"
#include "mazekit/runtime/api.hpp"
#include "mazekit/runtime/expression.hpp"

namespace mazekit::rules {
inline constexpr Rule bad_expression{"bad-expression", Severity::error, "An expression cannot be read."};
inline constexpr Rule unknown_name{"unknown-name", Severity::error, "A name is read that nothing provides."};
}  // namespace mazekit::rules

namespace mazekit::expr {

using runtime::Operator;
using runtime::Term;

struct Syntax;

/// A call of a function on texts. It counts as a name, spelled as it is written, for its reader to give a value.
struct TextCall {
    enum class Function : std::uint8_t { number, part, contains, replace };

    std::string name;
    Function function;
    std::vector<Syntax> arguments;
};

/// A parsed expression. Each term comes after its operands, so the last is the whole. A name or a text in a term is an
/// index into these lists.
struct Syntax {
    std::vector<Term> terms;
    std::vector<std::string> names;  ///< each once, as first met
    std::vector<std::string> texts;
    std::vector<TextCall> calls;
};

/// An expression cannot be read, or is past a limit.
class MAZEKIT_API SyntaxError : public std::runtime_error {
public:
    SyntaxError(const Rule& broken, const std::string& message) : std::runtime_error(message), rule(broken) {}

    Rule rule;  ///< bad-expression or too-large
};

/// Where a tree, machine or expression comes from. What a replay stores was accepted once, and must run for ever, so
/// it is spared every check that is not needed to run it.
/// Only a legend's may have a TextCall.
enum class Origin : std::uint8_t { source, replay, legend };

/// Throws SyntaxError, whose message quotes the text and says where in it the mistake is.
MAZEKIT_API Syntax parse(std::string_view text, Origin origin = Origin::source);

/// An expression in a file.
struct Formula {
    std::string text;
    Syntax syntax;  ///< it has no terms if the text is missing or cannot be read
    Spot spot;
};

/// A mistake is a finding at `spot`.
MAZEKIT_API Formula read_formula(std::string text, const Spot& spot, Origin origin, Findings& findings);

}  // namespace mazekit::expr
