#include "mazekit/expr/expression.hpp"
#include "mazekit/core/text.hpp"
#include "mazekit/runtime/random.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

Json value_of(const std::string& text, const Json& names = {}) {
    expr::Scope scope;
    const expr::Expression expression(text, scope);
    expr::Blackboard blackboard = scope.blackboard();
    for (const auto& [name, value] : names.members()) {
        if (const auto slot = scope.find(name)) expr::write(blackboard, *slot, expr::Literal::of(value));
    }
    CHECK(expression.holds(blackboard) == expression.evaluate(blackboard).truth());
    return expr::literal_of(expression.evaluate(blackboard), blackboard).json();
}

std::string refusal_of(const std::string& text) {
    Findings findings;
    expr::read_formula(text, whole_file("a"), expr::Origin::source, findings);
    return findings.empty() ? "" : rules_of(findings)[0] + ": " + messages(findings);
}

TEST_CASE("operators have C's precedence and go from left to right") {
    CHECK(value_of("1 + 2 * 3 - 8 / 4 % 3") == Json(5));
    CHECK(value_of("10 - 3 - 2") == Json(5));
    CHECK(value_of("-(1 + 2) * 2") == Json(-6));
    CHECK(value_of("true || false && false") == Json(true));
    CHECK(value_of("1 < 2 == 3 < 4") == Json(true));
    CHECK(value_of("!0 + 1") == Json(2));
    CHECK(value_of("-7 % 4") == Json(-3));
}

TEST_CASE("there are min, max and abs, texts, and names with dots in any script") {
    CHECK(value_of("min(4, 2, 3) + max(1, 5) + abs(-1.5e1)") == Json(22));
    CHECK(value_of("цель.kind == 'thief' && a_1 > .5", json(R"({"цель.kind": "thief", "a_1": 1})")) == Json(true));
    CHECK(value_of("x == 1", json(R"({"x": "1"})")) == Json(false));
}

TEST_CASE("a name that is not set is false, and so is any comparison with it") {
    for (const char* text : {"x == 0", "x != 0", "x < 1", "1 >= x", "x == x", "x + 1 > 0", "x != 'a'", "x || x"})
        CHECK(value_of(text) == Json(false));
    CHECK(value_of("!x") == Json(true));
    CHECK(value_of("!(x > 1)") == Json(true));
}

TEST_CASE("false and 0 are set") {
    CHECK(value_of("a == false && b == 0 && b != 1", json(R"({"a": false, "b": 0})")) == Json(true));
}

TEST_CASE("dividing by zero gives no value, so no comparison with it holds") {
    CHECK(value_of("1 / x", json(R"({"x": 0})")).is_null());
    CHECK(value_of("1 / x > 0 || 1 / x <= 0", json(R"({"x": 0})")) == Json(false));
}

TEST_CASE("a comparison with a constant agrees with one between names") {
    Random random;
    for (int round = 0; round < 500; ++round) {
        const std::string op = std::array{"<", "<=", ">", ">=", "==", "!="}[random.pick(6)];
        const double bound = random.pick(5) / 2.0;
        const Json names = Json::object({{"x", random.pick(5) / 2.0}, {"y", bound}});
        CHECK(value_of("x " + op + number_text(bound), names) == value_of("x " + op + "y", names));
        CHECK(value_of(number_text(bound) + op + " x", names) == value_of("y" + op + " x", names));
    }
}

TEST_CASE("a mistake is named, with its cure") {
    CHECK(refusal_of("a = 1") == "bad-expression: in \"a = 1\", at character 3: write == to compare");
    CHECK(has(refusal_of("a and b"), "write &&"));
    CHECK(has(refusal_of("a == \"b\""), "single quotes"));
    CHECK(has(refusal_of("mni(1, 2)"), "did you mean \"min\""));
    for (const char* text : {"", "(1", "1 +", "'a", "1x", "min(1)", "a b"})
        CHECK(has(refusal_of(text), "bad-expression"));
}

TEST_CASE("an expression may have 4,096 characters and be 64 deep, and no more") {
    CHECK(value_of("10" + repeated("+x", 2047), json(R"({"x": 1})")) == Json(2057));
    CHECK(has(refusal_of("100" + repeated("+x", 2047)), "too-large"));
    CHECK(value_of(repeated("(", 64) + "1" + repeated(")", 64)) == Json(1));
    CHECK(has(refusal_of(repeated("(", 65) + "1" + repeated(")", 65)), "too-large"));
}

}  // namespace
}  // namespace mazekit::test
