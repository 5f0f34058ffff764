// Shared cooldowns, `time` and weights.
#include "mazekit/aitest/runner.hpp"
#include "mazekit/owl/starter.hpp"
#include "mazekit/runtime/sleep.hpp"
#include "support/sketch.hpp"

namespace mazekit::test {
namespace {

Sketch sharing(const Json& name, double seconds) {
    return Sketch("Cooldown").with("Name", name).with("Seconds", seconds);
}
Sketch weighing(const Sketch& node, double weight) { return node.under(Sketch("RandomWeight").with("Weight", weight)); }
Sketch checking(const char* expression) { return Sketch("Check").with("Expression", expression); }

TEST_CASE("cooldowns of one name are one, across states and trees, and a halt starts them too") {
    Rig rig({Sketch("A").under(sharing("big", 10)),
             Sketch("Selector", {Sketch("B").under(sharing("big", 2)), Sketch("C").under(sharing("small", 2))})},
            json(R"({"initial": "One", "states": {
                "One": {"tree": "0", "transitions": [{"to": "Two", "when": "time >= 1"}]}, "Two": {"tree": "1"}}})"));
    CHECK(rig.give("B+ C+").at(0) == "start A, A: running");
    CHECK(rig.at(1) == "halt A, start C, C: success");
    CHECK(rig.at(10.9) == "start C, C: success");
    CHECK(rig.at(11) == "start B, B: success");
    CHECK(rig.at(12) == "failure");
    CHECK(rig.at(13) == "start B, B: success");
}

TEST_CASE("a short cooldown does not cut a longer one of its name short") {
    Rig rig(Sketch("Parallel", {Sketch("A").under(sharing("big", 10)), Sketch("B").under(sharing("big", 1))}));
    rig.at(0);
    rig.give("A+ B+").at(1);
    CHECK(rig.at(10) == "failure");
    CHECK(rig.at(11) == "start A, A, start B, B: success");
}

TEST_CASE("time is the clock's seconds, unless the brain or the game has that name as its own") {
    Rig clock(checking("time >= 2.5"));
    CHECK(clock.at(2.4) == "failure");
    CHECK(clock.at(2.5) == "success");
    CHECK(clock.set("time", 1).at(3) == "failure");
    CHECK(clock.at(4) == "failure");
    CHECK(clock.get("time") == 1);

    Rig counter(Sketch("SetBlackboardValue").with("Field", "time").with("Expression", "time + 1"));
    counter.at(50);
    CHECK(counter.get("time") == 1);
    CHECK(Rig(Sketch("A").under(Sketch("IsBlackboardValueSet").with("Field", "time"))).at(3) == "failure");
    const Json declared = json(R"({"inputs": ["time"], "initial": "One", "states": {"One": {"tree": "0"}}})");
    CHECK(Rig({checking("time >= 2.5")}, declared).at(3) == "failure");
}

TEST_CASE("an agent sleeps until a time that it waits for, and until a shared cooldown ends") {
    const fsm::Registry code;
    for (const Sketch& tree : {checking("time >= 7"), Sketch("Fail").under(sharing("big", 7))}) {
        const fsm::Behaviour brain(machine_of({tree}, {}, code), code, {});
        brain.require_names({});
        bt::Agent agent = brain.agent();
        bt::Sleep sleep;
        brain.tick(agent, 0);
        brain.plan_sleep(agent, sleep, 0);
        CHECK(sleep.lasts(6'999'000, agent.blackboard));
        CHECK_FALSE(sleep.lasts(7'000'000, agent.blackboard));
    }
}

TEST_CASE("a RandomSelector draws by weight among the children that are left, and never one that weighs 0") {
    Rig rig(Sketch("RandomSelector", {weighing("A", 6), weighing("B", 3), "C", weighing("D", 0)}));
    rig.give("A- B- C- D+");
    std::map<std::string, double> shares;
    constexpr int draws = 6000;
    for (int draw = 0; draw < draws; ++draw) {
        std::string order = rig.tick();
        std::erase_if(order, [](char each) { return each < 'A' || each > 'D'; });
        shares[order] += 1.0 / draws;
    }
    const std::map<std::string, double> expected{{"AABBCC", 0.6 * 3 / 4}, {"AACCBB", 0.6 * 1 / 4},
                                                 {"BBAACC", 0.3 * 6 / 7}, {"BBCCAA", 0.3 * 1 / 7},
                                                 {"CCAABB", 0.1 * 6 / 9}, {"CCBBAA", 0.1 * 3 / 9}};
    CHECK(shares.size() == expected.size());
    for (const auto& [order, share] : expected) CHECK(std::abs(shares[order] - share) < 0.02);
}

struct StarterProject : Sandbox {
    StarterProject() { owl::create_project(""); }

    static Output check_tree(const Sketch& tree) {
        write("a.json", to_text(tree.json));
        return run("mazekit-tree check a.json");
    }

    static std::string test_says(const Sketch& tree, const std::string& keys) {
        write("a.json", to_text(tree.json));
        write("a.test.json", R"({"tree": "a.json", "cases": [{"name": "it", )" + keys + "}]}");
        return messages(aitest::run_tests({{"."}}, {}).findings);
    }
};

TEST_CASE_FIXTURE(StarterProject, "a weight or a name that can have no effect is an error") {
    const Sketch leaf = "Succeed";
    CHECK(check_tree({"RandomSelector", {weighing(leaf, 2), leaf.under(sharing("big", 1))}}).says("no problems"));
    CHECK(check_tree({"Sequence", {weighing(leaf, 2)}}).says("is not a child of a RandomSelector"));
    CHECK(check_tree(weighing(leaf, 2)).says("is not a child of a RandomSelector"));
    CHECK(check_tree({"RandomSelector", {weighing(weighing(leaf, 2), 3)}}).says("has a weight already"));
    CHECK(check_tree({"RandomSelector", std::vector(257, weighing(leaf, 2))}).says("the limit is 256"));
    CHECK(check_tree({"RandomSelector", {weighing(leaf, -1)}}).exit == 1);
    CHECK(check_tree(leaf.under(sharing(3, 1))).exit == 1);
}

TEST_CASE_FIXTURE(StarterProject, "check knows that no state is older than the clock, which makes no flip-flop") {
    const auto check_guard = [](const std::string& guard) {
        write("a.fsm.json", R"({"initial": "A", "states": {"B": {"transitions": [{"to": "A", "when": "time < 9"}]},
                                "A": {"transitions": [{"to": "B", "when": ")" +
                                guard + R"("}]}}})");
        return run("mazekit-fsm check a.fsm.json");
    };
    CHECK(check_guard("time > 5 && state_time < 2").says("no problems"));
    CHECK(check_guard("time < 2 && state_time > 5").says("can never hold"));
    CHECK(check_guard("time < 0").says("can never hold"));
}

TEST_CASE_FIXTURE(StarterProject, "always reads the time, and explore waits for it") {
    const Sketch late = Sketch("Succeed").under(when("time >= 90"));
    CHECK(test_says(late, R"("always": ["time == 0"], "steps": [{}])") == "");
    CHECK(test_says(late, R"("always": ["time == 95 && ran.Succeed"], "steps": [{"set": {"time": 95}}])") == "");
    CHECK(test_says(late, R"("always": ["time >= 90 || !ran.Succeed"], "explore": {"ticks": 5000})") == "");
    CHECK(has(test_says(late, R"("always": ["!ran.Succeed"], "explore": {"ticks": 5000})"), "does not hold"));
}

TEST_CASE_FIXTURE(StarterProject, "always reads what a stubbed condition answered, and what it would answer") {
    const Sketch sees = when("true").key("label", "Sees");
    const auto exploring = [](const Sketch& condition, const std::string& name) {
        return test_says(wait(1).under(condition),
                         R"("always": ["!ran.Wait || )" + name +
                             R"("], "explore": {"ticks": 2000, "stub": {"Sees": [true, false]}})");
    };
    CHECK(exploring(sees, "answered.Sees") == "");
    CHECK(has(exploring(sees.key("inverseCheckCondition"), "answered.Sees"), "answered.Sees = false"));
    CHECK(has(exploring(sees, "stub.Sees"), "stub.Sees = false"));
    CHECK(exploring(sees.key("periodic"), "stub.Sees") == "");
    CHECK(has(exploring(sees, "Sees"), "read answered.Sees or stub.Sees"));
    CHECK(has(test_says(wait(1).under(sees), R"("always": ["answered.Sees"], "steps": [{}])"), "give it a stub"));
}

}  // namespace
}  // namespace mazekit::test
