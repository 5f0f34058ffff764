#include "mazekit/batch/gates/gate.hpp"
#include "mazekit/batch/tune/variation.hpp"
#include "mazekit/core/error.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

const batch::Figures figures{{"win_rate", {0.9, stats::Interval{0.88, 0.92}, 3, 4}},
                             {"score.mean", {100, stats::Interval{90, 110}, 5, 6}},
                             {"score.low", {}}};

batch::GateResult judged(const std::string& gate) { return batch::Gate(gate).judge(figures); }

TEST_CASE("a gate is marginal if it would go the other way inside an interval") {
    for (const auto& [gate, passed, marginal] :
         std::vector<std::tuple<std::string, bool, bool>>{{"win_rate > 0.8", true, false},
                                                          {"win_rate > 0.89", true, true},
                                                          {"win_rate > 0.91", false, true},
                                                          {"win_rate > 0.95", false, false},
                                                          {"win_rate > 0.9101 && win_rate < 0.9102", false, true},
                                                          {"win_rate > 0.9 || win_rate < 0.91", true, false},
                                                          {"win_rate > 0.91 && win_rate < 0.89", false, false},
                                                          {"(score.mean - 80) / score.mean > 0.11", true, false},
                                                          {"win_rate == 0.9", true, true},
                                                          {"score.mean % 40 > 5", true, false},
                                                          {"score.mean % 35 > 10", true, true},
                                                          {"win_rate > 0.91 && score.mean < 95", false, true}}) {
        INFO(gate);
        CHECK(judged(gate).passed == passed);
        CHECK(judged(gate).marginal == marginal);
    }
}

TEST_CASE("a figure's name says whose it is, and of what kind") {
    const batch::FigureName percentile("previous.score.p95");
    CHECK(percentile.is_previous);
    CHECK(percentile.own == "score.p95");
    CHECK(percentile.kind->is_percentile);
    CHECK(batch::FigureName("win_rate").kind->is_rate);
    CHECK(batch::FigureName("win_rate.low").estimate == "win_rate");
    CHECK(batch::FigureName("score.high").estimate == batch::FigureName("score.mean").estimate);
    for (const char* of_a_metric : {"previous.mean", "previous.low", "previous.p50"})
        CHECK_FALSE(batch::FigureName(of_a_metric).is_previous);
}

TEST_CASE("a failed gate names a game that pulled the guilty figure the wrong way") {
    CHECK(judged("win_rate > 0.95").example_game == 3);
    CHECK(judged("win_rate > 0.5 && score.mean < 50").example_game == 6);
    CHECK_FALSE(judged("win_rate > 0.5").example_game);
}

TEST_CASE("a gate that could pass by mistake is an error") {
    CHECK_THROWS_WITH(judged("true || !(winrate < 0.5)"), doctest::Contains("did you mean \"win_rate\""));
    CHECK(judged("score.mean == 100 || 1 / (score.mean - 100) > 1").passed);
    for (const char* gate : {"!(score.low > 0)", "win_rate", "win_rate - 1", "0.95 < win_rate < 2", "win_rate >",
                             "!(1 / (score.mean - 100) > 1)", "win_rate != 'a'"})
        CHECK_THROWS_AS(judged(gate), UsageError);
}

TEST_CASE("a sweep's values are a range, a range with a step, or a list") {
    CHECK(batch::parse_variations({"a=2..4"})[0].values == Texts{"2", "3", "4"});
    CHECK(batch::parse_variations({"a=0..0.3:0.1"})[0].values == Texts{"0", "0.1", "0.2", "0.3"});
    CHECK(batch::parse_variations({"a=true, false"})[0].values == Texts{"true", "false"});
    for (const char* text : {"a", "a=", "a=3..1", "a=1..2:0", "a=0..1e9"})
        CHECK_THROWS_AS(batch::parse_variations({text}), UsageError);
}

}  // namespace
}  // namespace mazekit::test
