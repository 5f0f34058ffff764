#include <fmt/format.h>

#include "mazekit/bt/workspace.hpp"
#include "mazekit/fsm/check.hpp"
#include "support/sandbox.hpp"

namespace mazekit::test {
namespace {

Findings check_states(const std::string& states, const std::string& keys = "") {
    const Sandbox sandbox;
    write("a.fsm.json", R"({"inputs": ["d", "mood"], "params": {"Range": 10}, "initial": "A", )" + keys +
                            "\"states\": {\n" + states + "}}");
    Findings findings;
    bt::Workspace workspace;
    fsm::check_machine_files({{"."}}, workspace, 1, findings);
    return findings;
}

/// A goes to B by each of the guards in turn, and B comes back by `back`.
Findings check_guards(const Texts& guards, const std::string& back = "state_time > 1") {
    const auto to = [](const char* state, const std::string& guard) {
        return Json::object({{"to", state}, {"when", guard}});
    };
    return check_states(
        fmt::format(R"("A": {{"transitions": {}}}, "B": {{"transitions": [{}]}})",
                    to_text(Json::array_of(guards, [&](const std::string& guard) { return to("B", guard); })),
                    to_text(to("A", back))));
}

TEST_CASE("each error in a machine is located, with a suggestion") {
    CHECK(places(check_states(R"("A": {"transitions": [{"to": "a"}]})")) == Texts{"unknown-state 2:30"});
    CHECK(places(check_states(R"("A": {"tree": "none.json"})")) == Texts{"missing-subtree 2:15"});
    CHECK(rules_of(check_states(R"("A": {"transition": []})")) == Texts{"bad-shape"});
    CHECK(rules_of(check_guards({"d <"})) == Texts{"bad-expression"});
    CHECK(rules_of(check_guards({"d < Rnage"})) == Texts{"unknown-name"});
    CHECK(has(messages(check_guards({"d < Rnage"})), "did you mean \"Range\""));
}

TEST_CASE("a state that nothing leads to is unreachable") {
    CHECK(places(check_states(R"("A": {}, "B": {})")) == Texts{"unreachable-state 2:15"});
    CHECK(check_states(R"("A": {}, "B": {})", R"("any": [{"to": "B", "when": "d"}], )").empty());
}

TEST_CASE("a transition is dead if its guard cannot hold, or earlier ones always win") {
    for (const Texts& guards :
         {Texts{"d < 2 && d > Range"}, Texts{"Range < 3"}, Texts{"state_time < 0"}, Texts{"mood == 'a' && mood == 'b'"},
          Texts{"d < Range", "d < 2"}, Texts{"d < 3", "d >= 3", "d > 1"}}) {
        INFO(guards[0]);
        CHECK(rules_of(check_guards(guards)) == Texts{"dead-transition"});
    }
}

TEST_CASE("where a transition can be taken, or it cannot be told, nothing is said") {
    for (const Texts& guards : {Texts{"d > 1 && d < 1.001"}, Texts{"d < 3", "d > 3", "d > 1"}, Texts{"d * d < 0"},
                                Texts{"d < mood", "d < 2"}}) {
        INFO(guards[0]);
        CHECK(rules_of(check_guards(guards)) == Texts{});
    }
}

TEST_CASE("a question that is too hard does not silence the easy ones") {
    Json inputs = Json::array({"x"}), hard = Json::array();
    for (int i = 0; i < 14; ++i) {
        inputs.push(fmt::format("a{}", i)).push(fmt::format("b{}", i));
        hard.push(Json::object({{"to", "B"}, {"when", fmt::format("a{0} > 1 && b{0} > 1", i)}}));
    }
    CHECK(rules_of(check_states(
              R"("A": {"transitions": )" + to_text(hard) + R"(}, "B": {"transitions": [{"to": "C", "when": "x > 1"}]},
                                   "C": {"transitions": [{"to": "B", "when": "x > 1"}]})",
              R"("inputs": )" + to_text(inputs) + ", ")) == Texts{"duplicate-key", "flip-flop"});
}

TEST_CASE("a flip-flop comes with the input that causes it") {
    CHECK(rules_of(check_guards({"d <= Range"}, "d >= Range")) == Texts{"flip-flop"});
    CHECK(has(messages(check_guards({"d <= Range"}, "d >= Range")),
              "with d = 10, the state changes on every tick: A -> B -> A"));
    CHECK(check_guards({"d < Range"}, "d >= Range").empty());
}

TEST_CASE("a flip-flop between two states is found among too many inputs to try") {
    const Sandbox sandbox;
    Json inputs = Json::array({"hp"}), any = Json::array();
    for (int i = 0; i < 30; ++i) {
        inputs.push(fmt::format("a{}", i)).push(fmt::format("b{}", i));
        any.push(Json::object({{"to", "Dead"}, {"when", fmt::format("a{0} > 1 && b{0} > 1", i)}}));
    }
    const Json machine = json(R"({"initial": "Fight", "states": {"Dead": {},
        "Fight": {"transitions": [{"to": "Dead", "when": "a0 < 2"}, {"to": "Flee", "when": "hp <= 20"}]},
        "Flee": {"transitions": [{"to": "Fight", "when": "hp >= 20"}]}}})")
                             .set("inputs", inputs)
                             .set("any", any);
    write("a.fsm.json", to_text(machine));
    CHECK(run("mazekit-fsm check a.fsm.json").says("Fight -> Flee -> Fight"));
}

}  // namespace
}  // namespace mazekit::test
