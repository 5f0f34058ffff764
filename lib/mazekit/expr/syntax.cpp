#include "mazekit/expr/syntax.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "mazekit/core/limits.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/core/unicode.hpp"

namespace mazekit::expr {
namespace {

struct Infix {
    std::string_view text;
    Operator op;
    int precedence;
};

/// Each comes before any that is its own beginning.
constexpr std::array<Infix, 13> infixes{{{"||", Operator::logical_or, 1},
                                         {"&&", Operator::logical_and, 2},
                                         {"==", Operator::equal, 3},
                                         {"!=", Operator::not_equal, 3},
                                         {"<=", Operator::less_equal, 4},
                                         {">=", Operator::greater_equal, 4},
                                         {"<", Operator::less, 4},
                                         {">", Operator::greater, 4},
                                         {"+", Operator::add, 5},
                                         {"-", Operator::subtract, 5},
                                         {"*", Operator::multiply, 6},
                                         {"/", Operator::divide, 6},
                                         {"%", Operator::remainder, 6}}};

struct TextFunction {
    std::string_view name;
    TextCall::Function function;
    std::size_t arguments;
    std::string_view usage;
};

constexpr std::array<TextFunction, 4> text_functions{{
    {"number", TextCall::Function::number, 1, "number(TEXT)"},
    {"part", TextCall::Function::part, 3, "part(TEXT, SEPARATORS, N)"},
    {"contains", TextCall::Function::contains, 2, "contains(TEXT, PIECE)"},
    {"replace", TextCall::Function::replace, 3, "replace(TEXT, OLD, NEW)"},
}};

class Parser {
public:
    Parser(std::string_view text, Origin origin) : text_(text), rest_(text), origin_(origin) {}

    Syntax parse() {
        if (count_characters(text_) > limits::expression_characters) {
            throw SyntaxError(rules::too_large, "the expression is over the limit of 4,096 characters; split it");
        }
        binary(1);
        if (!rest_.empty()) expected("an operator");
        return std::move(syntax_);
    }

private:
    using Index = std::uint32_t;

    Index binary(int precedence) {
        Index left = unary();
        for (const Infix* previous = nullptr;;) {
            skip_blanks();
            const auto* infix =
                std::ranges::find_if(infixes, [&](const Infix& i) { return rest_.starts_with(i.text); });
            if (infix == infixes.end() || infix->precedence < precedence) return left;
            const bool is_chain =
                previous != nullptr && previous->precedence == infix->precedence && is_comparison(infix->op);
            if (is_chain && origin_ != Origin::replay)
                fail("comparisons cannot be chained; join them with &&, as in 2 < x && x < 8");
            previous = infix;
            rest_.remove_prefix(infix->text.size());
            left = add({infix->op, left, binary(infix->precedence + 1)});
        }
    }

    Index unary() {
        if (take('!')) return add_unary(Operator::logical_not, nested([&] { return unary(); }));
        if (take('-')) return add_unary(Operator::negate, nested([&] { return unary(); }));
        if (take('+')) return nested([&] { return unary(); });
        if (take('\'')) return text();
        if (!take('(')) return word();
        const Index inner = nested([&] { return binary(1); });
        if (!take(')')) expected("\")\"");
        return inner;
    }

    /// Two quotes in a row stand for one.
    Index text() {
        std::string& value = syntax_.texts.emplace_back();
        while (true) {
            if (rest_.find('\'') == std::string_view::npos) fail("this text has no closing quote");
            value += take_until(rest_, '\'');
            if (!rest_.starts_with('\'')) break;
            value += '\'';
            rest_.remove_prefix(1);
        }
        return add({.value = runtime::Value::of_text(static_cast<Index>(syntax_.texts.size() - 1))});
    }

    Index word() {
        const bool is_number = !rest_.empty() && (is_digit(rest_[0]) || rest_[0] == '.');
        std::size_t size = 0;
        const auto goes_on = [&](char byte) {
            const bool in_exponent = is_number && (rest_[size - (size > 0 ? 1 : 0)] | 32) == 'e';
            return is_alphanumeric_or(byte, in_exponent ? "_.+-" : "_.") ||
                   is_letter(first_grapheme(rest_.substr(size)));
        };
        while (size < rest_.size() && goes_on(rest_[size])) size += first_grapheme(rest_.substr(size)).size();
        if (size == 0) expected("a number, a name or 'text'");
        const std::string name(rest_.substr(0, size));
        const std::optional<double> number = parse_number(name);
        if (is_number && !number) fail(quote(name) + " is not a number");
        rest_.remove_prefix(size);

        if (is_number) return add({.value = *number});
        if (name == "true" || name == "false") return add({.value = name == "true"});
        if (take('(')) return nested([&] { return call(name); });
        return add_name(name);
    }

    Index add_name(const std::string& name) {
        if (!contains(syntax_.names, name)) syntax_.names.push_back(name);
        return add({Operator::name, static_cast<Index>(*index_of(syntax_.names, name))});
    }

    Index call(const std::string& function) {
        std::vector<std::string> functions{"min", "max", "abs"};
        if (origin_ == Origin::legend) {
            if (const auto known = index_of(text_functions, function, &TextFunction::name))
                return text_call(text_functions[*known]);
            for (const TextFunction& each : text_functions) functions.emplace_back(each.name);
        }
        if (!contains(functions, function)) fail(quote(function) + " is not a function" + suggest(function, functions));
        Index result = binary(1);
        if (function == "abs") {
            result = add_unary(Operator::abs, result);
        } else {
            if (!take(',')) expected("\",\" and a second number");
            do {
                result = add({function == "min" ? Operator::min : Operator::max, result, binary(1)});
            } while (take(','));
        }
        if (!take(')')) expected("\")\"");
        return result;
    }

    Index text_call(const TextFunction& function) {
        const std::string_view inside = rest_;
        TextCall call{.function = function.function};
        do {
            Syntax outer = std::exchange(syntax_, {});
            binary(1);
            call.arguments.push_back(std::exchange(syntax_, std::move(outer)));
        } while (take(','));
        if (!take(')')) expected("\")\"");
        if (call.arguments.size() != function.arguments) fail(fmt::format("write {}", function.usage));
        call.name = fmt::format("{}({}", function.name, inside.substr(0, inside.size() - rest_.size()));
        return add_name(syntax_.calls.emplace_back(std::move(call)).name);
    }

    template <class Parse>
    Index nested(Parse parse_inner) {
        if (++depth_ > limits::expression_depth) {
            throw SyntaxError(rules::too_large, "the expression is nested past the limit of 64 levels; split it");
        }
        const Index inner = parse_inner();
        --depth_;
        return inner;
    }

    Index add(Term term) {
        syntax_.terms.push_back(term);
        return static_cast<Index>(syntax_.terms.size() - 1);
    }

    Index add_unary(Operator op, Index operand) { return add({op, operand, operand}); }

    void skip_blanks() { rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n"))); }

    bool take(char mark) {
        skip_blanks();
        if (!rest_.starts_with(mark)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    [[noreturn]] void expected(const std::string& what) const {
        if (rest_.empty()) fail("it ends where it needs " + what);
        if (rest_.starts_with('=')) fail("write == to compare");
        if (rest_.starts_with('"')) fail("put text in single quotes");
        if (rest_.starts_with('&') || rest_.starts_with("and ")) fail("write && for \"and\"");
        if (rest_.starts_with('|') || rest_.starts_with("or ")) fail("write || for \"or\"");
        fail(fmt::format("it needs {}, not {}", what, quote(first_grapheme(rest_))));
    }

    [[noreturn]] void fail(const std::string& problem) const {
        const std::size_t at = count_characters(text_.substr(0, text_.size() - rest_.size())) + 1;
        throw SyntaxError(rules::bad_expression, fmt::format("in {}, at character {}: {}", quote(text_), at, problem));
    }

    std::string_view text_;
    std::string_view rest_;
    Origin origin_;
    std::size_t depth_ = 0;
    Syntax syntax_;
};

}  // namespace

Syntax parse(std::string_view text, Origin origin) { return Parser(text, origin).parse(); }

Formula read_formula(std::string text, const Spot& spot, Origin origin, Findings& findings) {
    Formula formula{std::move(text), {}, spot};
    try {
        formula.syntax = parse(formula.text, origin);
    } catch (const SyntaxError& error) {
        findings.add(error.rule, spot, error.what());
    }
    return formula;
}

}  // namespace mazekit::expr
