#include "mazekit/owl/pattern.hpp"

#include "mazekit/core/text.hpp"
#include "mazekit/runtime/random.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

/// For each pattern, a 1 or 0 for each value, or null if it is no pattern.
Json ask_node(const Texts& patterns, const Texts& values) {
    write("cases.json", to_text(Json::array({Json::array_of(patterns), Json::array_of(values)})));
    write("ask.js", R"js(const [patterns, values] = require("./cases.json");
        console.log(JSON.stringify(patterns.map((text) => {
          try { new RegExp(text); } catch { return null; }
          const whole = new RegExp(`^(?:${text})$`);
          return values.map((value) => Number(whole.test(value))).join("");
        })));)js");
    return run("node ask.js").json();
}

Json our_answer(const std::string& text, const Texts& values) {
    const owl::Pattern pattern(text);
    if (!pattern.error().empty()) return {};
    std::string marks;
    for (const std::string& value : values) marks += pattern.match(value) == owl::Pattern::Match::yes ? '1' : '0';
    return marks;
}

Texts sample_values() {
    return {"",   "a",   "b",  "aa", "ab", "ba", "aaa",    "abab",   "a{,3}",  "A",  "1", "-", "_",     "k", "\\c", " ",
            "\n", "a\n", "\v", "\b", "\1", "é",  "\u00a0", "\u2028", "\uFEFF", "😀", "]", "{", "a-b.c", "u", "8"};
}

TEST_CASE_FIXTURE(Sandbox, "patterns match what node's do, and what node refuses is refused") {
    const Texts patterns = split(
        R"x(a|ab [\S] [^\S] [^\s] [\W\d] a{,3} a{2} a{2,1} . .. [😀]{2} 😀+ \ud83d\ude00 [\w-.]+ [^] [] a$ \s \v \Z \h )x"
        R"x((?i)a a++ a{1}{2} (?>a) (*ACCEPT) [[:alpha:]] \Qa\E (a)\1 \1 \8 \cA \c [\c1] [\b] \x4 \u12 \k (?<n>a)\k<n> )x"
        R"x((?<n>a)\k (?=a)*a a(?<=a|bc) (?<=a)* ^* { ] {1} [b-a] ( ) \ (?#note)a \1(a) (?:a|b)*?)x",
        ' ');
    const Json answers = ask_node(patterns, sample_values());
    REQUIRE(answers.items().size() == patterns.size());
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        INFO(patterns[i]);
        CHECK(our_answer(patterns[i], sample_values()) == answers.items()[i]);
    }
}

TEST_CASE_FIXTURE(Sandbox, "a random pattern matches as in node, or is refused") {
    const Texts pieces = split(
        R"(a a b b ( ) ) (?: (?= (?! (?<= (?<n> [ [^ ] ] - | * + ? {2} {1,} { , } . ^ $ \ \b \S \w \1 \k<n> \0 é 😀)",
        ' ');
    Random random;
    Texts patterns(3000);
    for (std::string& pattern : patterns) {
        for (std::uint32_t left = 1 + random.pick(6); left > 0; --left) pattern += pieces[random.pick(pieces.size())];
    }
    const Json answers = ask_node(patterns, sample_values());
    std::size_t only_we_refuse = 0;
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        INFO(patterns[i]);
        const Json ours = our_answer(patterns[i], sample_values());
        if (!ours.is_null()) CHECK(ours == answers.items().at(i));
        only_we_refuse += ours != answers.items().at(i) ? 1 : 0;
    }
    CHECK(only_we_refuse < 10);
}

TEST_CASE("what would not match as it seems to, or as in JavaScript, is refused") {
    for (const char* pattern : {R"(\p{L}+)", R"(\u{41})", "(?<=a+)b", "(?<=a?)b", R"((?:(a)|b)+\1)"})
        CHECK_FALSE(owl::Pattern(pattern).error().empty());
    CHECK(owl::Pattern("(a|b)*").match(std::string(200'000, 'a')) == owl::Pattern::Match::yes);
}

}  // namespace
}  // namespace mazekit::test
