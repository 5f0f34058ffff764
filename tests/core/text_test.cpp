#include "mazekit/core/text.hpp"
#include "mazekit/core/markup.hpp"
#include "mazekit/core/unicode.hpp"
#include "mazekit/runtime/random.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

TEST_CASE("a near miss is suggested, and otherwise the few names that there are") {
    CHECK(suggest("Mvoe", {"Wait", "Move"}) == "; did you mean \"Move\"?");
    CHECK(suggest("LIVES", {"lives"}) == "; did you mean \"lives\"?");
    CHECK(suggest("Banana", {"Wait", "Move"}) == "; use one of \"Wait\", \"Move\"");
}

TEST_CASE("only a whole, finite, plain number parses") {
    CHECK(parse_number("-1.5e2") == -150);
    for (const char* text : {"", "1,5", "0x10", "nan", "inf", "1e999", "1 ", "1.2.3"}) CHECK_FALSE(parse_number(text));
    CHECK_FALSE(parse_integer<std::uint8_t>("256"));
}

TEST_CASE("counts are grouped and agree with their noun") {
    CHECK(counted(1, "game") == "1 game");
    CHECK(counted(1'002'003, "game") == "1,002,003 games");
}

TEST_CASE("users' text stays text in each kind of output") {
    CHECK(xml_text("<a b='c'>&\"") == "&lt;a b=&#39;c&#39;&gt;&amp;&quot;");
    CHECK(markdown_text("[a](b)|*") == R"(\[a\](b)\|\*)");
    CHECK(csv_cell("=1+1") == "'=1+1");
    CHECK(csv_cell("a,\"b\"") == R"("a,""b""")");
    CHECK(uri_path("a b/é#.txt") == "a%20b/%C3%A9%23.txt");
    CHECK(printable("\x1b[2J\n\xFF") == "\\u001b[2J\\n\uFFFD");
}

TEST_CASE("a shell reads a quoted word back unchanged") {
    const std::string word = "it's $HOME `x` \"*\" \\;";
    CHECK(run("printf %s " + shell_word(word)).out == word);
}

TEST_CASE("a character is what a reader sees") {
    CHECK(std::string(first_grapheme("e\u0301x")) == "e\u0301");
    CHECK(normalized("e\u0301") == "é");
    CHECK(display_width("迷a") == 3);
}

TEST_CASE("the stream is SplitMix64, and a pick of one draws nothing") {
    // The generator's published first output for the seed 0.
    CHECK(Random::mix(0) == 0xE220A8397B1DCDAF);
    Random random{5};
    CHECK(random.pick(1) == 0);
    CHECK(random.state() == 5);
    random.pick(2);
    CHECK(random.state() == 5 + Random::golden);
}

}  // namespace
}  // namespace mazekit::test
