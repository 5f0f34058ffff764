#include "mazekit/aitest/runner.hpp"
#include "mazekit/owl/starter.hpp"
#include "support/sketch.hpp"

namespace mazekit::test {
namespace {

/// It dies of no health, except when it is dazed, which is after its third stagger.
struct Boss : Sandbox {
    Boss() {
        owl::create_project("");
        write("swing.json", to_text(Sketch("Sequence", {Sketch("Wait").with("Seconds", "{{ Windup }}"),
                                                        Sketch("Succeed").key("label", "Big Swing")})
                                        .key("params", json(R"({"Windup": 0.2})"))
                                        .json));
        write(
            "a.fsm.json",
            R"({"inputs": ["health", "mood"], "events": ["hit"], "params": {"Daze": 60, "Slow": 0.5}, "set": {"hits": "0"},
          "initial": "Alive", "states": {
            "Alive": {"initial": "Fighting", "transitions": [{"to": "Dead", "when": "health <= 0"}], "states": {
              "Fighting": {"tree": "swing.json", "with": {"Windup": "{{ Slow }}"},
                           "transitions": [{"to": "Stagger", "when": "hit > 10", "set": {"hits": "hits + 1"}}]},
              "Stagger": {"transitions": [{"to": "Dazed", "when": "state_time >= Daze && hits == 3"},
                                          {"to": "Fighting", "when": "state_time >= 1 && hits != 3"}]}}},
            "Dazed": {}, "Dead": {}}})");
    }

    static aitest::TestRun test_case(const std::string& keys,
                                     const std::string& subject = R"("machine": "a.fsm.json")") {
        write("a.test.json", "{" + subject + R"(, "cases": [{"name": "it", )" + keys + "}]}");
        return aitest::run_tests({{"."}}, {});
    }

    static std::string says(const std::string& keys) { return messages(test_case(keys).findings); }
};

TEST_CASE_FIXTURE(Boss, "always holds after every tick, and sees states, what ran, events, texts and times") {
    CHECK(says(R"js("always": ["in.Alive && !in.Dead", "mood == 'sly' && Daze == 60"], "steps": [
        {"set": {"mood": "sly"}, "repeat": 5, "always": ["ran.Wait && !ran.Big_Swing && !succeeded"]},
        {"always": ["ran.Big_Swing && ran.Succeed && succeeded && state_time == 0.5"]},
        {"set": {"hit": 20}, "always": ["hit == 20 && in.Stagger && !in.Fighting && !ran.Wait"]},
        {"always": ["!hit && hits == 1"]}])js") == "");
    CHECK(says(R"("steps": [{"repeat": 9, "always": ["!ran.Big_Swing"]}])") ==
          R"("it", step 1, tick 6: "!ran.Big_Swing" does not hold with ran.Big_Swing = true)");
}

TEST_CASE_FIXTURE(Boss, "a name that is unknown is an error, and so is exploring for nothing") {
    for (const std::string name : {"in.Daed", "ran.Swnig", "helth", "Dead"}) {
        const aitest::TestRun run = test_case(R"("always": ["!)" + name + R"("], "steps": [{}])");
        CHECK(rules_of(run.findings) == Texts{"unknown-name"});
        CHECK_FALSE(run.files[0].was_run);
    }
    CHECK(has(says(R"js("always": ["!(health < 2)"], "explore": {"set": {"hit": [1]}})js"), "never sets"));
    CHECK(rules_of(test_case(R"("explore": {})").findings) == Texts{"bad-shape"});
    CHECK(rules_of(test_case(R"("always": ["true"])").findings) == Texts{"bad-shape"});
}

TEST_CASE_FIXTURE(Boss, "a rule that its case could never break is an error") {
    const auto exploring = [](const std::string& rule, const std::string& set) {
        return says(R"("always": [")" + rule + R"("], "explore": {"ticks": 50, "set": {)" + set + "}}");
    };
    CHECK(has(exploring("!(hit > 1)", R"("health": [1])"), R"(the event "hit", which its case never sends)"));
    CHECK(has(exploring("!(hit > 1)", R"("hit": [null])"), "never sends"));
    CHECK(has(exploring("!(health < 2)", R"("health": [null])"), "never sets"));
    CHECK(has(exploring("!in.Dead", R"("health": ["0", 9])"), R"(cannot be the text "0"; remove the quotes)"));
    CHECK(has(exploring("!in.Dead", R"("health": ["none"])"), R"(cannot be the text "none")"));
    CHECK(has(exploring("mood", R"("mood": ["false"])"), "remove the quotes"));
    CHECK(has(exploring("!(health == '1')", R"("health": [1])"), "remove the quotes"));
    CHECK(has(says(R"("steps": [{"set": {"health": "0"}, "always": ["!in.Dead"]}])"), "remove the quotes"));
    CHECK(exploring("mood != '3' && hits == 0 && Daze > 0", R"("mood": ["1", "sly"])") == "");

    write("b.json", to_text(Sketch("Sequence", {Sketch("Wait").with("Seconds", 1)}).json));
    const std::string cases = R"js("steps": [{"set": {"fuel": 1}}]}, {"always": ["!(fuel < 2)"], "explore": {})js";
    CHECK(has(messages(test_case(cases, R"("tree": "b.json")").findings), "never sets"));
}

TEST_CASE_FIXTURE(Boss, "a parameter that is compiled in can be set by a case's first step, and by no later one") {
    CHECK(says(R"("steps": [{"set": {"Slow": 0.1}, "repeat": 2, "expect": {"status": "success"}}])") == "");
    CHECK(messages(test_case(R"("steps": [{"set": {"Windup": 0}, "always": ["succeeded && Windup == 0"]}])",
                             R"("tree": "swing.json")")
                       .findings) == "");
    CHECK(has(says(R"("steps": [{}, {"set": {"Slow": 0.1}}])"), "only a case's first step"));
    CHECK(has(says(R"("steps": [{"set": {"Slow": -1}}])"), "cannot be -1"));
    CHECK(has(says(R"("steps": [{}, {"set": {"Daze": "8"}}])"), "cannot be the text"));
}

TEST_CASE_FIXTURE(Boss,
                  "exploring waits out a long timer, and shrinks what it finds to steps that fail by themselves") {
    const std::string always = R"("always": ["health > 0 || in.Dead"], )";
    test_case(always + R"("explore": {"set": {"health": [0, 50, 100], "hit": [null, 5, 20]}})");
    const Json finding = run("mazekit-fsm test . --format json").json()["diagnostics"].items().at(0);
    CHECK(finding["rule"] == Json("test-failed"));
    const Json::Array& steps = finding["steps"].items();
    INFO(to_text(finding["steps"]));
    CHECK(steps.size() == 4);
    CHECK(has(says(always + R"("steps": )" + to_text(steps)), "does not hold with health = 0"));
    for (std::size_t gone = 1; gone < steps.size(); ++gone) {
        Json::Array fewer = steps;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(gone));
        CHECK(says(always + R"("steps": )" + to_text(fewer)) == "");
    }
}

TEST_CASE_FIXTURE(Boss, "exploring that finds nothing says how far it got, and calls it no proof") {
    test_case(
        R"("always": ["!in.Dead"], "explore": {"set": {"health": [1], "hit": [5, 20], "Slow": [0, 1]}, "ticks": 50000})");
    const Output output = run("mazekit-fsm test .");
    CHECK(output.exit == 0);
    CHECK(output.says("held for 50,000 ticks"));
    CHECK(output.says(R"(not a proof; they never reached the transition "Alive -> Dead", the state "Dead")"));
}

TEST_CASE_FIXTURE(Boss, "a failure that needs other luck comes with its seed") {
    write("luck.json",
          to_text(Sketch("Selector",
                         {Sketch("Fail").key("label", "Rare").under(Sketch("RandomChance").with("Probability", 0.05)),
                          wait(1e6)})
                      .json));
    const std::string always = R"("always": ["!ran.Rare"], )", luck = R"("tree": "luck.json")";
    const Json found = test_case(always + R"("explore": {"ticks": 200000})", luck).files[0].cases.at(0).counterexample;
    REQUIRE(found["steps"] == json("[{}]"));
    CHECK(test_case(always + R"("steps": [{}])", luck).findings.empty());
    CHECK(rules_of(test_case(always + R"("steps": [{}], "seed": )" + to_text(found["seed"]), luck).findings) ==
          Texts{"test-failed"});
}

}  // namespace
}  // namespace mazekit::test
