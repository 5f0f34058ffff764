#include "mazekit/draw/xml.hpp"
#include "mazekit/report/figures.hpp"
#include "mazekit/report/findings.hpp"
#include "mazekit/report/table.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

report::Verdict verdict_on(const std::string& path, const std::string& text, std::size_t offset,
                           const std::string& message) {
    Findings findings;
    findings.add(rules::bad_shape, {make_source(path, text, findings), offset}, message);
    return {.tool = "tool", .subjects = {{path}}, .diagnostics = findings.sorted()};
}

TEST_CASE("text shows the rule, the line and a caret that allows for tabs and wide characters") {
    CHECK(render(verdict_on("a.txt", "one\n\t迷?x", 8, "wrong"), "text") ==
          "a.txt:2:3: error: wrong [bad-shape]\n"
          "    2 |  迷?x\n"
          "      |    ^\n"
          "1 file: 1 error, 0 warnings\n");
}

TEST_CASE("users' text cannot steer a terminal") {
    CHECK_FALSE(has(render(verdict_on("\x1b[1m", "\x1b[2J", 0, "\x1b]0;x\a"), "text"), "\x1b"));
}

TEST_CASE("a workflow command escapes its properties and its message") {
    CHECK(render(verdict_on("a,b:c%.txt", "x", 0, "50%\n::error::no, sir"), "github")
              .starts_with("::error file=a%2Cb%3Ac%25.txt,line=1,col=1,title=bad-shape::50%25%0A::error::no, sir\n"));
}

TEST_CASE("a SARIF fingerprint survives lines added above it") {
    const auto fingerprint = [](const std::string& text, std::size_t offset) {
        return json(render(verdict_on("a", text, offset, "wrong"), "sarif"))["runs"]
            .items()[0]["results"]
            .items()[0]["partialFingerprints"];
    };
    CHECK(fingerprint("bad", 0) == fingerprint("\n\nbad", 2));
    CHECK(fingerprint("bad", 0) != fingerprint("worse", 0));
}

TEST_CASE("SARIF doubles braces, leaves GitHub its own fingerprint, and keeps the errors within 25,000 results") {
    report::Verdict verdict = verdict_on("a", "x", 0, "{0}");
    CHECK(has(render(verdict, "sarif"), "{{0}}"));
    CHECK_FALSE(has(render(verdict, "sarif"), "primaryLocationLineHash"));

    Diagnostic warning = verdict.diagnostics[0];
    warning.rule.severity = Severity::warning;
    verdict.diagnostics.insert(verdict.diagnostics.begin(), 25'001, warning);
    const Json results = json(render(verdict, "sarif"))["runs"].items()[0]["results"];
    CHECK(results.items().size() == 25'000);
    CHECK(results.items().front()["level"].text() == "error");
    CHECK(results.items().back()["message"]["text"].text().starts_with("and 3 more"));
}

TEST_CASE("markup escapes every text that goes into it, and only once") {
    const draw::Xml inner = draw::xml("<b>{}{:.1f}</b>", std::string("<i>"), 0.25);
    CHECK(draw::xml(R"(<a title="{}">{}</a>)", "\"&'", inner).str() ==
          R"(<a title="&quot;&amp;&#39;"><b>&lt;i&gt;0.2</b></a>)");
}

TEST_CASE("a warning fails only when strict") {
    report::Verdict verdict = verdict_on("a", "x", 0, "odd");
    verdict.diagnostics[0].rule.severity = Severity::warning;
    CHECK_FALSE(verdict.failed());
    CHECK_FALSE(has(render(verdict, "junit"), "<failure"));
    verdict.strict = true;
    CHECK(verdict.failed());
    CHECK(has(render(verdict, "junit"), "<failure"));
}

TEST_CASE("a table aligns its columns, and its cells stay text") {
    const report::Table table{{"name", "n"}, {{"=<迷|", "-1"}, {"b", "100"}}};
    CHECK(table.text() == "name     n\n=<迷|   -1\nb      100\n");
    CHECK(table.csv() == "name,n\n'=<迷|,-1\nb,100\n");
    CHECK(has(table.markdown(), R"(| =\<迷\| | -1 |)"));
    CHECK(has(table.html().str(), "\">=&lt;迷|</td>"));
}

TEST_CASE("what happened at all never rounds to never or always") {
    CHECK(Texts{report::percent(0), report::percent(1e-5), report::percent(0.99999), report::percent(1)} ==
          Texts{"0.0%", "<0.1%", ">99.9%", "100.0%"});
}

}  // namespace
}  // namespace mazekit::test
