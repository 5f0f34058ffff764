#include "mazekit/aitest/runner.hpp"
#include "mazekit/core/ranges.hpp"
#include "mazekit/owl/starter.hpp"
#include "support/sketch.hpp"

namespace mazekit::test {
namespace {

/// A guard who moves while he has a target, and otherwise idles.
struct Guard : Sandbox {
    Guard() {
        Json project = json(read(owl::create_project("")));
        const auto declare = [&](const char* list, const std::string& type) {
            project.set(list, Json(project[list]).push(json(type)));
        };
        declare("nodes", R"({"name": "Move"})");
        declare("nodes", R"({"name": "Rest", "base": "Succeed"})");
        declare("decorators", R"({"name": "Sees"})");
        declare("decorators",
                R"({"name": "Repeat", "properties": [{"name": "Times", "type": "number", "default": 2}]})");
        declare("services", R"({"name": "Scan"})");
        write("owl-bt.json", to_text(project));
        plant(Sketch("ReactiveSelector",
                     {Sketch("Move").under(when("Target").key("periodic")), Sketch("Move").key("label", "Idle")}));
    }

    static void plant(const Sketch& tree) { write("guard.json", to_text(tree.json)); }

    /// Each step is on a line of its own, from line 2.
    static aitest::TestRun test(const std::string& steps, const std::string& keys = R"("tree": "guard.json")") {
        write("a.test.json", "{" + keys + R"(, "cases": [{"name": "it", "steps": [)" + "\n" + steps + "]}]}");
        return aitest::run_tests({{"."}}, {.trace = true});
    }

    static std::string misses(const std::string& steps, const std::string& keys = R"("tree": "guard.json")") {
        return messages(test(steps, keys).findings);
    }
};

TEST_CASE_FIXTURE(Guard, "a stub holds until changed, by label before type, and null unsets") {
    CHECK(
        misses(
            R"({"set": {"Target": "thief"}, "stub": {"Move": "running", "Idle": "success"}, "expect": {"status": "running", "events": ["start Move"]}},
                    {"expect": {"events": [], "blackboard": {"Target": "thief"}}},
                    {"set": {"Target": null}, "expect": {"status": "success", "events": ["halt Move", "start Idle", "success Idle"]}})") ==
        "");
}

TEST_CASE_FIXTURE(Guard, "a miss is at its step, and shows both sides") {
    const aitest::TestRun run = test(
        "{\"stub\": {\"Move\": \"running\"}},\n{\"expect\": {\"status\": \"failure\", \"blackboard\": {\"Target\": "
        "1}}}");
    CHECK(places(run.findings) == Texts{"test-failed 3:1"});
    CHECK(messages(run.findings) ==
          R"("it", step 2: expected status "failure", but got "running"; expected Target to be 1, but got null)");
    CHECK(run.files[0].cases[0].failure == messages(run.findings));
}

TEST_CASE_FIXTURE(Guard, "reaching what has neither stub nor code fails, but such a service is only logged") {
    plant(Sketch("Succeed").under("Sees").served_by("Scan"));
    CHECK(has(misses("{}"), "neither a stub nor an implementation"));
    CHECK(
        misses(
            R"({"stub": {"Sees": true}, "expect": {"events": ["service Scan", "start Succeed", "success Succeed"]}})") ==
        "");
}

TEST_CASE_FIXTURE(Guard, "a case starts at time 0, steps are dt apart, and repeat expects on its last") {
    plant(wait(1));
    CHECK(misses(R"({"repeat": 10, "expect": {"status": "running"}}, {"expect": {"status": "success"}})") == "");
    CHECK(misses(R"({"repeat": 3, "expect": {"status": "success"}})", R"("tree": "guard.json", "dt": 0.5)") == "");
}

TEST_CASE_FIXTURE(Guard, "rounding does not add up over the ticks of a case") {
    plant(wait(1));
    for (const int rate : {30, 90, 144}) {
        CHECK(misses(R"({"repeat": )" + std::to_string(rate) +
                         R"(, "expect": {"status": "running"}}, {"expect": {"status": "success"}})",
                     R"("tree": "guard.json", "dt": )" + to_text(1.0 / rate)) == "");
    }
}

TEST_CASE_FIXTURE(Guard, "a stub wins over a built-in, and a misspelt one is a warning") {
    plant(wait(1));
    CHECK(misses(R"({"stub": {"Wait": "failure"}, "expect": {"status": "failure"}})") == "");
    CHECK(has(misses(R"({"stub": {"Wiat": "failure"}})"), "did you mean \"Wait\""));
}

TEST_CASE_FIXTURE(Guard, "a subtree runs until it is stubbed, which halts it") {
    write("inner.json", to_text(wait(9).json));
    plant(Sketch("SubTree").with("Tree", "inner.json"));
    CHECK(misses(R"({"expect": {"events": ["start Wait"]}},
                    {"stub": {"SubTree": "failure"}, "expect": {"events": ["halt Wait", "start SubTree", "failure SubTree"]}},
                    {"stub": {"SubTree": null}, "expect": {"events": ["start Wait"]}})") == "");
}

TEST_CASE_FIXTURE(Guard, "a name that is nearly one of the tree's is a warning") {
    CHECK(misses(R"({"set": {"Traget": 1, "Other": 1}, "stub": {"Move": "running"}})") ==
          R"(nothing here uses "Traget"; did you mean "Target"?)");
}

TEST_CASE_FIXTURE(Guard, "a misspelt expectation is an error, and never a pass") {
    CHECK(rules_of(test(R"({"expect": {"stauts": "success"}})").findings) == Texts{"bad-shape"});
}

TEST_CASE_FIXTURE(Guard, "`as` runs a project's type as a built-in, and a type that ran as its base is listed") {
    plant(Sketch("Rest").under("Repeat"));
    const aitest::TestRun run = test(R"({"expect": {"status": "running"}}, {"expect": {"status": "success"}})",
                                     R"("tree": "guard.json", "as": {"Repeat": {"type": "Loop", "Count": "Times"}})");
    CHECK(messages(run.findings) == "");
    CHECK(run.ran_as_base == std::map<std::string, std::string>{{"Rest", "Succeed"}});
}

TEST_CASE_FIXTURE(Guard, "a machine's states are events, and what no case reached is counted") {
    write("a.fsm.json",
          R"({"inputs": ["d"], "initial": "A", "states": {"A": {"transitions": [{"to": "B", "when": "d < 2"}]},
                            "B": {"transitions": [{"to": "A", "when": "d > 5"}]}}})");
    const aitest::TestRun run =
        test(R"({"set": {"d": 1}, "expect": {"state": "B", "events": ["enter A", "exit A", "enter B"]}})",
             R"("machine": "a.fsm.json")");
    CHECK(messages(run.findings) == "");
    CHECK(has(run.trace, "A -> B [d < 2 is true with d = 1]: taken"));
    std::vector<fsm::Covered> unreached = run.coverage.rows();
    std::erase_if(unreached, [](const fsm::Covered& part) { return part.count > 0; });
    CHECK(collect(unreached, &fsm::Covered::name) == Texts{"B -> A"});
}

TEST_CASE_FIXTURE(Guard, "a stub or an alias that can have no effect is pointed out") {
    CHECK(has(misses(R"({"stub": {"Move": "success", "ReactiveSelector": "failure"}})"), "its stub does nothing"));
    const std::string step = R"({"stub": {"Move": "success"}})";
    CHECK(has(misses(step, R"("tree": "guard.json", "as": {"Mov": "Succeed"})"), "did you mean \"Move\""));
    CHECK(has(misses(step, R"("tree": "guard.json", "as": {"Repeat": {"type": "Loop", "Count": "Tims"}})"),
              "did you mean \"Times\""));
}

TEST_CASE_FIXTURE(Guard, "a test that could not run does not pass in JUnit") {
    plant(Sketch("Zork"));
    test("{}");
    CHECK(has(run("mazekit-tree test . --format junit").out, R"(file="a.test.json"><failure)"));
}

TEST_CASE_FIXTURE(Guard, "a tree cannot set its machine's parameter") {
    plant(Sketch("SetBlackboardValue").with("Field", "Range").with("Expression", "5"));
    write("a.fsm.json", R"({"params": {"Range": 1}, "initial": "A", "states": {"A": {"tree": "guard.json"}}})");
    CHECK(has(misses("{}", R"("machine": "a.fsm.json")"), "which a tree cannot change"));
}

}  // namespace
}  // namespace mazekit::test
